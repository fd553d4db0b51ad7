import { expect, it } from '@jest/globals';
import { findFatalLine } from './fatal-line.ts';

it.each([
  [
    'panic: nil map',
    'ERROR cache miss\nserving\npanic: nil map\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:9 +0x1d\nexit status 2',
  ],
  [
    "KeyError: 'DB_URL'",
    'Traceback (most recent call last):\n  File "app.py", line 3\n    raise Error\nKeyError: \'DB_URL\'',
  ],
  [
    'Caused by: java.net.ConnectException: Connection refused',
    'ERROR Application run failed\norg.x.BeanException: no bean\n\tat a.b(C.java:1)\nCaused by: java.sql.SQLException: link failure\n\tat a.b(C.java:2)\nCaused by: java.net.ConnectException: Connection refused\n\t... 9 more',
  ],
  [
    "Error: Cannot find module 'pg'",
    "Error: Cannot find module 'pg'\n    at load (node:1)\n}\nNode.js v20.1.0\nnpm ERR! code 1",
  ],
  [
    'cannot listen: address in use',
    '{"level":"fatal","msg":"cannot listen","error":"address in use"}\n{"level":"info","msg":"closed 0 error streams"}',
  ],
  [
    'ERROR schema is too new',
    'FATAL retrying\nINFO connected\n2027-03-01T03:00:00Z ERROR schema is too new\nERROR exiting',
  ],
  [
    'Web server failed to start. Port 8080 was already in use.',
    '2027-03-01 03:00:00.120 ERROR 1 --- [main] o.s.b.d.Reporter : \n\n*****\nAPPLICATION FAILED TO START\n*****\n\nDescription:\n\nWeb server failed to start. Port 8080 was already in use.\n\nAction:\n\nStop the process that is listening on port 8080.',
  ],
  [
    ' ---> System.IO.FileNotFoundException: no cart.json',
    'Unhandled exception. System.AggregateException: One or more errors\n ---> System.IO.FileNotFoundException: no cart.json\n   at A.B()\n   --- End of inner exception stack trace ---\n   at C.D()',
  ],
  [
    'no licence: file "a" is empty',
    'level=info msg=starting\nlevel=fatal msg="no licence" err="file \\"a\\" is empty"',
  ],
  ['ERROR bad flag', '\u001b[32mINFO\u001b[0m up\r\n\u001b[31mERROR\u001b[0m bad flag\r'],
  ['ERROR bad flag', `ERROR bad flag\n${'INFO closing a worker\n'.repeat(12)}`],
  ['FATAL: no DB_URL, exiting', 'starting\nFATAL: no DB_URL, exiting'],
  ['错误：数据库连接失败', '正在启动\n错误：数据库连接失败\n再见'],
  ['FATAL no licence', `FATAL no licence\n${'INFO tick\n'.repeat(40)}`],
  ['FATAL no licence', `FATAL no licence\n${'INFO tick\nERROR push failed\n'.repeat(9)}`],
  ['ERROR bad flag', 'ERROR bad flag\nFATAL startup failed, exiting'],
  ['aborted: bad checksum', '{"severity":"CRITICAL","message":"aborted","reason":"bad checksum"}'],
  ['bad config key=MODE', '{"level":"fatal","msg":"bad config","key":"MODE","pid":1}'],
  ['no port given', "thread 'main' panicked at src/main.rs:10:5:\nno port given\nnote: run with RUST_BACKTRACE=1"],
  ['assertion failed: n > 0', 'ERROR no plugin\nINFO serving\nassertion failed: n > 0\nAborted'],
  ['严重: 许可证已过期', '严重: 许可证已过期\n信息: 正在停止服务'],
  ['MODE is undefined', 'MODE is undefined\nTZ is unset, using the default\nUsage: worker [--once]'],
  [
    'ERROR [main] a.Rules - 值 25:00 不合法',
    'ERROR [main] a.Rules - 值 25:00 不合法\nERROR [main] a.Main - 应用启动失败，进程退出',
  ],
  ['ERROR: index is not unique', 'ERROR: index is not unique\nRolling back\nmake: *** [Makefile:2: up] Error 3'],
  ['ERROR PORT must be a number', 'ERROR PORT must be a number\nFATAL configuration validation failed'],
  ['FATAL invalid configuration', 'ERROR no cache\nINFO reading settings\nFATAL invalid configuration'],
  ['ERROR no licence', 'ERROR no licence\nERROR Unable to initialize the application, exit code 1'],
  [
    "KeyError: 'DSN'",
    '[7] [ERROR] Exception in worker process\nTraceback (most recent call last):\n  File "a.py", line 1\nKeyError: \'DSN\'\n[7] [INFO] Worker exiting (pid: 7)\n[1] [ERROR] Worker (pid:7) exited with code 3\n[1] [ERROR] Shutting down: Master\n[1] [ERROR] Reason: Worker failed to boot.',
  ],
  ['ERROR: DSN is required', 'ERROR: DSN is required\nERROR: Please set it and try again'],
  ['ERROR: Please set DB_URL', 'ERROR: no database\nERROR: Please set DB_URL'],
  ['Error: unknown flag: -x', 'Error: unknown flag: -x\nUsage:\n  app\nUse "app --help" to learn about an error.'],
  ['ERROR Missing variables: - DSN - REGION', 'ERROR Missing variables:\n  - DSN\n  - REGION\nExiting'],
  ['missing setting key=BROKERS', 'level=error msg="missing setting" key=BROKERS'],
  ['no lease', 'E0102 06:00:01.1 1 a.go:4] no lease\nF0102 06:00:01.2 1 a.go:5] exiting'],
  [
    'ValidationError: 1 validation error for Settings redis_url Field required',
    'ValidationError: 1 validation error for Settings\nredis_url\n  Field required [type=missing, input_value={}]',
  ],
  ['THREADS=640 is out of range', 'ERROR bad header\nINFO ready\nTHREADS=640 is out of range'],
  ['ERROR boot failed with: no key HOST', 'ERROR boot failed with:\nno key HOST'],
  ['** (RuntimeError) HOST is missing', '** (RuntimeError) HOST is missing\nKernel pid terminated with an error'],
  ['got 7 shards for zone_b … ERROR setup failed', 'got 7 shards for zone_b\nERROR setup failed'],
  ['failed to warm up … TTL=soon makes no sense', 'failed to warm up\nTTL=soon makes no sense\nbye'],
  [
    'FATAL no storage (ERROR cannot open /data/x.db)',
    'ERROR cannot open /data/x.db\nINFO closing pool\nFATAL no storage',
  ],
  ['FATAL no storage', 'ERROR cannot open /data/x.db\nINFO serving\nFATAL no storage'],
  ['too small pool=db got=0', '{"level":"error","msg":"too small","pool":"db","got":0,"caller":"a.go:4"}'],
  [undefined, 'could not read a.conf, using defaults\nstarting'],
  [undefined, 'FATAL: role "x" does not exist\n'.repeat(2) + 'LOG: checkpoint\n'.repeat(20)],
  [undefined, `ERROR cache miss\n${'INFO served\n'.repeat(20)}`],
  [undefined, 'WARN could not read the cache\nstarting'],
])('finds %s', (message, log) => {
  expect(findFatalLine({ lines: log.split('\n') })?.message).toBe(message);
});
