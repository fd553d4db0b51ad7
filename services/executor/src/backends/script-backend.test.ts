import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '@dod/servers/testing';
import { afterAll, describe, expect, it } from '@jest/globals';
import { createTestBackend, SECRET } from '../testing/test-backend.ts';
import { removeStaleParameterFiles } from './index.ts';

const workdir = mkdtempSync(join(tmpdir(), 'dod script-'));
afterAll(() => rmSync(workdir, { recursive: true }));

const read = (name: string) => readFileSync(join(workdir, name), 'utf8');
const isRunning = (pid: string) => /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()]).stdout.toString());

function script(text: string, settings = {}) {
  writeFileSync(join(workdir, 'deploy.sh'), `${text}\n`);
  return createTestBackend('script', { workdir, ...settings });
}

describe('arguments', () => {
  const flags = { ip: '{{target}}', 'stop-first': '{{stop_first}}' };

  it.each([
    [true, ['--stop-first']],
    [false, []],
  ])('are a list, with stop_first %s', async (stop_first, flag) => {
    const target = 'a b; $(echo c) "d"';
    const call = { variables: { target, stop_first }, traceFile: './logs/trace.log' };
    await script('printf "%s\\n" "$@" >args').run('rollback-ip', { flags }, call);
    expect(read('args').trimEnd().split('\n')).toEqual([
      '--config',
      expect.stringMatching(/config\.txt$/),
      '--action',
      'rollback-ip',
      '--ip',
      target,
      ...flag,
      '--trace-file',
      './logs/trace.log',
    ]);
    expect(existsSync(join(workdir, 'logs'))).toBe(true);
  });

  it('may be a negative number', async () => {
    await script('echo "$@" >args').run('act', { flags: { 'hash-code': '-1204' } });
    expect(read('args')).toContain('--hash-code -1204');
  });

  it.each([
    [{ flags: { key: '{{CLIENT_SECRET}}' } }, {}, 'CLIENT_SECRET, which is secret'],
    [{ flags: { 'hash-code': '{{HASH_CODE}}' } }, {}, 'needs HASH_CODE'],
    [{ flags }, { variables: { target: '--action', stop_first: false } }, 'begins with -'],
    [{}, { parameters: { APP_NAME: 'PAM\nHOME_BASE_URL=elsewhere' } }, 'APP_NAME holds a line break'],
    [{}, { traceFile: './deploy.sh' }, 'not a .log file'],
    [undefined, {}, 'does not allow act over script'],
  ])('are refused before the script starts: %j %j', async (route, call, why) => {
    const result = await script('touch ran').run('act', route, call);
    expect(result).toMatchObject({ outcome: 'failed', errorSummary: expect.stringContaining(why) });
    expect(existsSync(join(workdir, 'ran'))).toBe(false);
  });
});

describe('output', () => {
  it('gives KEY=VALUE lines of stdout, with every IP and otherwise the last value', async () => {
    const lines =
      '\\xef\\xbb\\xbfA=1\\r\\n[INFO] B=2\\nIP=h1\\nIP=h2\\nIP=h1\\n\\e[32mA=x=y\\e[0m\\nE=\\n名=3\\nM=完成';
    const result = await script(`printf '${lines}'; echo C=4 >&2`).run('act', {});
    expect(result.values).toEqual({ A: 'x=y', E: '', M: '完成', IP: ['h1', 'h2'] });
    expect(result).toMatchObject({ outcome: 'ok', exitCode: 0, errorSummary: '', pendingConfirmation: null });
    expect(result.rawOutput).toMatch(/\[INFO\] B=2[^]*\[stderr\]\nC=4/);
  });

  it.each([
    ['echo "[ERROR] no such package"; echo bye >&2; exit 3', 'failed', 'no such package'],
    ['echo "curl: (7) refused" >&2; exit 7', 'failed', 'curl: (7) refused'],
    ['echo "[INFO] starting"; echo "[FLOW] 2" >&2; exit 4', 'failed', 'deploy.sh exited with 4'],
    ['echo SUCCESS=false; echo MESSAGE=Health check failed', 'failed', 'Health check failed'],
    ['echo "[ERROR] retrying"; echo "[WARN] slow"', 'ok', ''],
    ['kill -KILL $$', 'unknown', 'deploy.sh was ended by a signal'],
  ])('of `%s` is %s', async (text, outcome, errorSummary) => {
    expect(await script(text).run('act', {})).toMatchObject({ outcome, errorSummary, timedOut: false });
  });

  it('is bounded, and still gives the values and the question in the middle of a flood', async () => {
    const flood = 'yes "[INFO] busy" | head -n 100000';
    const middle = 'echo HASH_CODE=1f; echo "[WARN] PENDING_AGENT_CONFIRMATION(stopFirst=true)"';
    const result = await script(`${flood}; ${middle}; head -c 2000000 /dev/zero; ${flood}; echo end`).run('act', {});
    expect(result).toMatchObject({ values: { HASH_CODE: '1f' }, pendingConfirmation: 'stopFirst=true' });
    expect(result.rawOutput).toMatch(/left out[^]*end$/);
    expect(result.rawOutput.length).toBeLessThan(17_000);
  });
});

describe('secrets', () => {
  it('are in a 0600 file for as long as the action runs', async () => {
    await script('cp "$2" seen; ls -l "$2" >mode; printf %s "$2" >path; exit 1').run('act', {});
    expect(read('seen')).toBe(`APP_NAME=PAM\nCLIENT_SECRET=${SECRET}\n`);
    expect(read('mode')).toMatch(/^-rw-------/);
    expect(existsSync(read('path'))).toBe(false);
  });

  it('are cut out of all that comes back, and so is a token that the script was given', async () => {
    const result = await script(
      `set -x; s=$(sed -n 's/^CLIENT_SECRET=//p' "$2"); echo "NOTE=$s"; echo "sent ${encodeURIComponent(SECRET)}"
       echo TOKEN=issued-4f9a; echo using issued-4f9a; echo "[ERROR] bad $s" >&2; exit 1`,
    ).run('act', {});
    expect(result.errorSummary).toBe('bad ******');
    expect(JSON.stringify(result)).not.toMatch(/pl4nted|s3cret|issued-4f9a/);
  });

  it("of dod-agent's own are not inherited", async () => {
    process.env.DATABASE_URL ??= 'postgres://planted';
    await script('env >env', { env: { REGION: 'north' } }).run('act', {});
    expect(read('env')).toMatch(/^REGION=north$/m);
    expect(read('env')).toMatch(/^PATH=/m);
    expect(read('env')).not.toMatch(/DATABASE_URL|pl4nted/);
  });

  it('that a dead process left are removed, and those of a living one are not', async () => {
    const dead = execFileSync('sh', ['-c', 'printf $$']).toString();
    const folders = [dead, process.ppid].map((pid) => join(tmpdir(), `dod-action-${pid}-planted`));
    for (const folder of folders) {
      mkdirSync(folder);
      utimesSync(folder, 1, 1);
    }
    await removeStaleParameterFiles();
    expect(folders.map((folder) => existsSync(folder))).toEqual([false, true]);
    rmSync(folders[1]!, { recursive: true });
  });
});

describe('the process', () => {
  it('times out with an unknown outcome', async () => {
    const result = await script('sleep 600').run('act', {}, { timeoutMs: 1000 });
    expect(result).toMatchObject({ outcome: 'unknown', timedOut: true, errorSummary: 'act gave no answer within 1s' });
  });

  it('is ended with all that it started, even what ignores SIGTERM', async () => {
    const stop = new AbortController();
    const text = `trap 'exit 0' TERM; bash -c 'trap "" TERM; echo $$ >child; exec sleep 600' & wait`;
    const running = script(text).run('act', {}, { signal: stop.signal });
    await eventually(() => existsSync(join(workdir, 'child')) && read('child') !== '');
    expect(isRunning(read('child'))).toBe(true);
    stop.abort();
    expect(await running).toMatchObject({ outcome: 'unknown', timedOut: false });
    await eventually(() => !isRunning(read('child')));
  });

  it('may leave a daemon running, and is given no input', async () => {
    const result = await script('read -r answer; sleep 600 & echo "PID=$!"').run('act', {});
    expect(isRunning(result.values.PID as string)).toBe(true);
    process.kill(Number(result.values.PID));
  });

  it('is checked for, and a missing script is not written', async () => {
    expect(await script('touch ran').whyUnavailable({})).toBeUndefined();
    expect(await createTestBackend('script', {}).whyUnavailable({})).toMatch(/no workdir/);
    expect(await createTestBackend('script', { workdir, script: 'other.sh' }).whyUnavailable({})).toMatch(
      /Cannot read other/,
    );
    expect(['ran', 'other.sh'].filter((name) => existsSync(join(workdir, name)))).toEqual([]);
  });
});
