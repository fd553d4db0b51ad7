import { describe, expect, it } from '@jest/globals';
import { indicatesFault, scoreErrorImportance } from './error-importance.ts';
import { summarizeLogErrors } from './log-errors.ts';

/** Repeats some lines, with `#N` standing for a number that changes. */
const loop = (text: string, times = 8): string[] =>
  Array.from({ length: times }, (_, at) => text.replaceAll('#N', String(4100 + 37 * at)).split('\n')).flat();

const findFault = (lines: string[], hasComplaint = false) =>
  summarizeLogErrors({ lines })
    .errors.filter((error) => indicatesFault(error, { hasComplaint }))
    .sort((one, other) => scoreErrorImportance(other) - scoreErrorImportance(one))[0];

const access = (status: number, path = '/api/orders') =>
  `10.1.2.3 - - [01/Mar/2027:03:00:00 +0000] "GET ${path} HTTP/1.1" ${status} 512 "-" "curl/8.5"`;
const OK = access(200, '/api/items/#N');
const BAD_LOGIN = 'WARN login failed for user u#N: invalid password';

describe('a program that is failing', () => {
  it.each([
    [
      'Redis',
      'Permission denied',
      '1:M 01 Mar 2027 03:00:00.078 * 100 changes in 300 seconds. Saving...\n1:M 01 Mar 2027 03:00:00.078 * Background saving started by pid #N\n#N:C 01 Mar 2027 03:00:00.078 # Failed opening the temp RDB file temp-#N.rdb (in server root dir /data) for saving: Permission denied\n1:M 01 Mar 2027 03:00:00.178 # Background saving error',
    ],
    [
      'Postgres',
      'No space left',
      '2027-03-01 03:00:00.1 UTC [#N] ERROR:  could not extend file "base/16384/#N": No space left on device\n2027-03-01 03:00:00.1 UTC [#N] HINT:  Check free disk space.\n2027-03-01 03:00:00.1 UTC [#N] STATEMENT:  INSERT INTO orders VALUES ($1)\n2027-03-01 03:00:00.1 UTC [27] LOG:  checkpoint complete: wrote 3 buffers',
    ],
    [
      'HAProxy',
      '<NOSRV>',
      '10.4.3.160:#N [01/Mar/2027:03:00:00.416] fe be/<NOSRV> 0/-1/-1/-1/0 503 217 - - SC-- 3/3/0/0/0 0/0 "GET /api HTTP/1.1"',
    ],
    ['MySQL', 'is full', "2027-03-01T03:00:00.1Z #N [ERROR] [MY-013132] [Server] The table 'orders' is full!"],
    [
      'Express',
      "reading 'price'",
      `${OK}\n${BAD_LOGIN}\nTypeError: Cannot read properties of undefined (reading 'price')\n    at total (/app/cart.js:41:22)\n    at next (/app/node_modules/express/lib/router/route.js:149:13)\nPOST /checkout 500 4.211 ms - 148`,
    ],
    [
      'pino',
      'timeout exceeded when trying to connect',
      '{"level":30,"time":1803870000000,"res":{"statusCode":200},"msg":"request completed"}\n{"level":50,"time":1803870000000,"err":{"type":"Error","message":"timeout exceeded when trying to connect"},"res":{"statusCode":500},"msg":"request errored"}',
    ],
    [
      'Spring',
      'Connection is not available',
      '2027-03-01T03:00:00.1Z  INFO 1 --- [exec-1] c.s.Orders : order #N created\n2027-03-01T03:00:00.1Z ERROR 1 --- [exec-2] o.h.SqlExceptionHelper : HikariPool-1 - Connection is not available, request timed out after 30001ms.',
    ],
    [
      'Tomcat',
      'No tax rate for region',
      '2027-03-01T03:00:00.1Z  INFO 1 --- [exec-1] c.s.Orders : order #N created\n2027-03-01T03:00:00.1Z ERROR 1 --- [exec-2] o.a.c.c.C : Servlet.service() for servlet [dispatcherServlet] threw exception\njava.lang.IllegalStateException: No tax rate for region EU\n\tat com.shop.Tax.rate(Tax.java:31)',
    ],
    [
      'Flask',
      "KeyError: 'currency'",
      `${OK}\n[2027-03-01 03:00:00,123] ERROR in app: Exception on /pay [POST]\nTraceback (most recent call last):\n  File "/app/pay.py", line 9, in pay\n    rate = rates[key]\nKeyError: 'currency'\n${access(500, '/pay')}`,
    ],
    [
      'uvicorn',
      'QueuePool limit',
      'INFO:     10.1.2.3:#N - "GET /items HTTP/1.1" 500 Internal Server Error\nERROR:    Exception in ASGI application\nTraceback (most recent call last):\n  File "/app/db.py", line 9, in get\nsqlalchemy.exc.TimeoutError: QueuePool limit of size 5 overflow 10 reached, connection timed out',
    ],
    [
      'Rails',
      'discount_cents',
      'I, [2027-03-01T03:00:00.1 #1]  INFO -- : [a#N] Started GET "/cart"\nI, [2027-03-01T03:00:00.1 #1]  INFO -- : [a#N] Completed 500 Internal Server Error in 12ms\nF, [2027-03-01T03:00:00.1 #1] FATAL -- : [a#N]\n[a#N] ActiveRecord::StatementInvalid (PG::UndefinedColumn: ERROR:  column carts.discount_cents does not exist):\n[a#N] app/models/cart.rb:12:in `total\'',
    ],
    [
      'Go',
      'nil pointer',
      '[GIN] 2027/03/01 - 03:00:00 | 200 |  1.2ms | 10.1.2.3 | GET "/items"\n2027/03/01 03:00:00 http: panic serving 10.1.2.3:#N: runtime error: invalid memory address or nil pointer dereference\ngoroutine #N [running]:\nmain.quote(0x0)\n\t/app/main.go:41 +0x1d',
    ],
    [
      'Go, out of descriptors',
      'too many open files',
      '2027/03/01 03:00:00 http: Accept error: accept tcp [::]:8080: accept4: too many open files; retrying in 1s\n2027/03/01 03:00:00 served /items',
    ],
    [
      'ASP.NET',
      'Invalid column name',
      "info: Microsoft.AspNetCore.Hosting.Diagnostics[1]\n      Request starting HTTP/1.1 GET http://shop/cart\nfail: Microsoft.AspNetCore.Server.Kestrel[13]\n      An unhandled exception was thrown by the application.\n      Microsoft.Data.SqlClient.SqlException (0x80131904): Invalid column name 'Tier'.\n         at Shop.Carts.Get()",
    ],
    [
      'PHP-FPM',
      'max_children',
      `[01-Mar-2027 03:00:00] WARNING: [pool www] server reached pm.max_children setting (5), consider raising it\n${OK}\n${OK}`,
    ],
    [
      'PHP',
      'Allowed memory size',
      `NOTICE: PHP message: PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate #N bytes) in /app/Report.php on line 88\n10.1.2.3 -  01/Mar/2027:03:00:00 +0000 "GET /index.php" 500`,
    ],
    [
      'nginx',
      'too big header',
      `${OK}\n2027/03/01 03:00:00 [error] 29#29: *#N upstream sent too big header while reading response header from upstream, client: 10.1.2.3, server: _, request: "GET /login HTTP/1.1", upstream: "http://10.0.0.9:80/login"\n${access(502, '/login')}`,
    ],
    [
      'a consumer',
      'unknown magic byte',
      'level=info msg="polling" partition=3\nlevel=error msg="cannot decode record, seeking back" offset=8812 err="unknown magic byte"',
    ],
    [
      'a consumer that retries',
      'Unknown schema id',
      'INFO received batch #N\nERROR handler failed, will retry: Unknown schema id 42',
    ],
    [
      'a client of a provider',
      'certificate has expired',
      'INFO order #N created\nERROR charge failed: Post "https://pay.example.com/v1": tls: failed to verify certificate: x509: certificate has expired or is not yet valid',
    ],
    [
      'a client with a revoked key',
      'Invalid API key',
      'INFO sending receipt #N\n{"level":"error","msg":"mail provider refused the call","status":401,"error":"Invalid API key"}',
    ],
    [
      'Elasticsearch',
      'flood stage',
      '{"@timestamp":"2027-03-01T03:00:00.1Z","log.level":"WARN","message":"flood stage disk watermark [95%] exceeded on [n1], all indices on this node will be marked read-only"}',
    ],
    [
      'Kafka',
      'NotEnoughReplicas',
      '[2027-03-01 03:00:00,123] ERROR [ReplicaManager broker=0] Error processing append operation on partition orders-3 (kafka.server.ReplicaManager)\norg.apache.kafka.common.errors.NotEnoughReplicasException: The size of the current ISR Set(0) is insufficient to satisfy the min.isr requirement of 2',
    ],
    [
      'Rust',
      'called `Option::unwrap()`',
      "2027-03-01T03:00:00.1Z  INFO api: accepted #N\nthread 'tokio-runtime-worker' panicked at src/cart.rs:41:9:\ncalled `Option::unwrap()` on a `None` value",
    ],
    [
      'Phoenix',
      'key :tier not found',
      '03:00:00.123 [info] GET /cart\n03:00:00.125 [info] Sent 500 in 2ms\n03:00:00.126 [error] #PID<0.#N.0> running Shop.Endpoint terminated\n** (KeyError) key :tier not found in: %{}',
    ],
    [
      'a program that logs in Chinese',
      '线程池已满',
      '2027-03-01 03:00:00 [信息] 订单 #N 处理完成\n2027-03-01 03:00:00 [错误] 提交任务失败：线程池已满',
    ],
    [
      'Rails, with a request id on every line',
      "undefined method 'total'",
      "I, [2027-03-01T03:00:00.1 #7]  INFO -- : [5f0c1a2b-#N] Completed 500 Internal Server Error in 4ms\nF, [2027-03-01T03:00:00.1 #7] FATAL -- : [5f0c1a2b-#N]\n[5f0c1a2b-#N] NoMethodError (undefined method 'total' for nil):\n[5f0c1a2b-#N]\n[5f0c1a2b-#N] app/models/order.rb:22:in 'sum'",
    ],
    [
      'Go, whose access log leaves out a request that panics',
      'nil map',
      `${OK}\n${OK}\n${OK}\n2027/03/01 03:00:00 http: panic serving 10.1.2.3:#N: assignment to entry in nil map`,
    ],
    [
      'a client that is answered 400',
      'ExpiredToken',
      'level=INFO msg="received upload"\nlevel=ERROR msg="store" err="S3: PutObject, StatusCode: 400, api error ExpiredToken"',
    ],
    [
      'Laravel',
      'No application encryption key',
      '[2027-03-01 03:00:00] production.ERROR: No application encryption key has been specified.\n[stacktrace]\n#0 /var/www/helpers.php(307): tap()\n#1 /var/www/index.php(9): run()\n#2 {main}\n"}',
    ],
    [
      'a worker whose error runs over several lines',
      'cannot be routed',
      '2027-03-01 03:00:00 INFO received job #N\n2027-03-01 03:00:00 ERROR job #N cannot be routed\nIt was discarded.\nSee the manual.\nIts body was:\n(empty)',
    ],
    [
      'Envoy',
      'no_healthy_upstream',
      '{"path":"/a","response_code":200,"response_code_details":"via_upstream"}\n{"path":"/pay","response_code":503,"response_code_details":"no_healthy_upstream"}',
    ],
    [
      'a client of one site',
      'has expired',
      `${OK}\nERROR fetch https://pay.example.com/ failed: certificate has expired`,
    ],
    ['sqlx', 'pool timed out', `${OK}\nERROR database error: pool timed out while waiting for an open connection`],
    ['a server that gives no reason', '" 500 ', `${OK}\n${access(500)}\n${access(404)}`],
    [
      'a handler that logs at a low level',
      'price list is empty',
      `${OK}\nlevel=warn msg="cannot quote: price list is empty" method=GET path=/quote status=503`,
    ],
    ['a client that gives up', 'due to timeout', `ERROR The operation was aborted due to timeout\n${access(500)}`],
    [
      'a worker that logs each task twice',
      "KeyError: 'vat'",
      `${loop('INFO task #N received\nINFO task #N succeeded', 5).join('\n')}\nINFO task #N received\nERROR KeyError: 'vat'`,
    ],
    [
      'a consumer that loses a third of its messages',
      'Unrecognized field',
      'INFO profile #N updated\nINFO profile #N updated\nERROR message #N sent to the dead-letter queue: Unrecognized field "tier"',
    ],
    [
      'a client that is throttled until it gives up',
      'throughput',
      'INFO balance #N updated\nERROR UpdateItem, exceeded maximum number of attempts, 3, StatusCode: 400, the throughput of the table was exceeded',
    ],
    [
      'a server that answers 400 to any error',
      'does not exist',
      `${OK}\nERROR column "tier" does not exist\n${access(400)}`,
    ],
  ])('is found in the log of %s', (_, words, text) => {
    expect(findFault(loop(text))?.line.message).toContain(words);
  });

  it('names the error that is new, and not the louder one that was always there', () => {
    const noise = `${OK}\nERROR thumbnail for item #N could not be made`;
    const lines = [...loop(noise, 40), ...loop(`${noise}\n${noise}\nERROR ledger rejected entry #N: period is locked`)];
    expect(findFault(lines, true)).toMatchObject({
      isNew: true,
      line: { message: expect.stringContaining('period is locked') },
    });
  });

  it.each([
    "[ERROR] [MY-000035] [Server] Disk is full writing './binlog.000412'. Waiting for someone to free space...",
    '[warning] <0.412.0> memory resource limit alarm set on node rabbit@mq-0.',
  ])('may say only once that it has stopped writing: %s', (line) => {
    expect(findFault([line], true)).toMatchObject({ count: 1 });
    expect(findFault([line])).toBeUndefined();
    expect(findFault([line, '[info] checkpoint complete'], true)).toBeUndefined();
  });

  it('dates a surge from its start, though the error was seen now and then before', () => {
    const error = 'ERROR query failed: i/o timeout';
    const calm = loop([error, ...loop(OK, 100)].join('\n'), 3);
    expect(findFault([...calm, ...loop(`${error}\n${OK}`, 30)], true)).toMatchObject({ isNew: true, count: 30 });
  });
});

describe('a healthy program', () => {
  it.each([
    [
      '404s and scanners',
      `${OK}\n2027/03/01 03:00:00 [error] 29#29: *#N open() "/srv/wp-login.php" failed (2: No such file or directory), client: 10.1.2.3\n${access(404)}`,
    ],
    [
      'clients that hang up',
      `${OK}\nERROR org.apache.catalina.connector.ClientAbortException: java.io.IOException: Broken pipe\n\tat a.B.c(B.java:1)\n${access(499)}\nError: read ECONNRESET\n    at TCP.onStreamRead (node:internal/stream:217:20)`,
    ],
    [
      'bad input with a stack trace',
      `${OK}\nSyntaxError: Unexpected token } in JSON at position #N\n    at JSON.parse (<anonymous>)\nPOST /cart 400 1.2 ms - 90`,
    ],
    [
      'a type error that is answered 422',
      `${OK}\nERROR TypeError: quantity must be a number\nPOST /cart 422 1.2 ms - 90`,
    ],
    [
      'declined cards and wrong passwords',
      `INFO order #N placed\nERROR payment #N failed: card declined\n${BAD_LOGIN}\nERROR jwt expired`,
    ],
    ['a business error in unknown words', 'INFO order #N placed\nERROR basket #N mixes two warehouses'],
    ['retries that succeed', 'WARN call to stock timed out (attempt 1/3)\nINFO call to stock succeeded on attempt 2'],
    ['deadlocks that are retried', 'ERROR deadlock detected, retrying transaction #N\nINFO transaction #N committed'],
    [
      'a cache that it can do without',
      'ERROR redis: connection refused, falling back to the database\nINFO page rendered',
    ],
    [
      'a collector that is down',
      '2027/03/01 03:00:00 traces export: rpc error: code = Unavailable desc = connection refused',
    ],
    ['handshakes from a load balancer', '2027/03/01 03:00:00 http: TLS handshake error from 10.1.2.3:#N: EOF'],
    [
      'what Postgres says of its clients',
      '2027-03-01 03:00:00.1 UTC [#N] ERROR:  duplicate key value violates unique constraint "users_email_key"\n2027-03-01 03:00:00.1 UTC [#N] STATEMENT:  INSERT INTO errors VALUES (1)\n2027-03-01 03:00:00.1 UTC [#N] LOG:  could not receive data from client: Connection reset by peer',
    ],
    [
      'counters with alarming names',
      'stats: processed=#N errors=0 failed=0 timeout=30s\nINFO 0 errors, pool exhausted: 0',
    ],
    [
      'an error in a path',
      `${access(200, '/docs/no-space-left-on-device/error')}\n${access(200, '/search?q=NullPointerException')}`,
    ],
    ['one 500 in fifty requests', `${loop(OK, 49).join('\n')}\nERROR upstream timed out\n${access(504)}`],
    ['a 503 for its own probe', `${OK}\n${access(503, '/healthz/deep')}`],
    [
      'slow queries and deprecations',
      'WARN slow query took #Nms\n(node:1) [DEP0040] DeprecationWarning: The `punycode` module is deprecated.',
    ],
    [
      'users who lack a permission',
      'ERROR permission denied: user u#N may not open /admin/reports\nINFO report #N served',
    ],
    [
      'uploads over a quota',
      'ERROR upload rejected: disk quota exceeded for user u#N status=413\nINFO upload #N stored',
    ],
    [
      'a request that .NET cancelled',
      'fail: Microsoft.AspNetCore.Server.Kestrel[13]\n      An unhandled exception was thrown by the application.\n      System.OperationCanceledException: The operation was canceled.',
    ],
    [
      'a client that speaks another protocol',
      'WARN Unexpected error from /10.1.2.3\norg.apache.kafka.common.network.InvalidReceiveException: Invalid receive (size = 1195725856 larger than 104857600)',
    ],
    ['a conflict in a controller', 'ERROR Reconciler error: the object has been modified; please apply your changes'],
    ['words that begin like the name of an error', 'engine is evaluating event #N'],
    ['nothing but a warning', '{"level":"warn","msg":"apply request took too long","error":"slow by #Nms"}'],
    [
      'the names that it could not find for others',
      '[INFO] 10.1.2.3:#N - 7 "A IN db.shop.svc. udp 54 false 512" NXDOMAIN',
    ],
    [
      'failures of many different sites',
      `${OK}\nERROR fetch https://site#N.example.com/ failed: certificate has expired`,
    ],
    ['refusals in Chinese', '[信息] 下单成功\n[错误] 下单失败：库存不足 sku=#N\n[警告] 参数校验失败'],
    [
      'the warnings of PHP',
      'NOTICE: PHP message: PHP Warning:  Undefined array key "ref" in /app/track.php on line 31',
    ],
    [
      'a rare message that it gives up on',
      `${loop('INFO profile #N updated', 12).join('\n')}\nERROR message #N sent to the dead-letter queue`,
    ],
    ['users who are locked out', `${OK}\nERROR login failed after 5 attempts status=403`],
    ['damaged uploads that it refuses', `${loop(OK, 8).join('\n')}\nERROR upload #N: file is corrupt\n${access(422)}`],
    ['callers with a wrong key', `${loop(OK, 8).join('\n')}\nERROR api key authentication failed\n${access(401)}`],
  ])('may log %s', (_, text) => {
    expect(findFault(loop(text))).toBeUndefined();
  });

  it('may have had an error that stopped', () => {
    expect(
      findFault([...loop('ERROR write /data/wal: no space left on device'), ...loop(OK, 20)], true),
    ).toBeUndefined();
  });

  it('may fail one request long after a burst at its start', () => {
    expect(findFault([...loop(access(500), 20), ...loop(OK, 80), access(500)])).toBeUndefined();
  });

  it('is not blamed for its usual noise when an alert fires', () => {
    expect(findFault(loop(`${OK}\n${access(404)}\n${BAD_LOGIN}\nERROR write: broken pipe`), true)).toBeUndefined();
  });
});
