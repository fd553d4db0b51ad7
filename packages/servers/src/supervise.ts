import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorMessage } from '@dod/runtime';
import { findRunningPid, getProcessIdentity, listChildProcessIdentities, signalProcess } from './processes.ts';

export interface LocalServerOptions {
  /** Holds the server's data. No other running process may use it. */
  folder: string;
  password: string;
  log: Record<'debug' | 'info' | 'warn', (line: string) => void>;
}

/** A server on loopback. If it dies it is started again, at the same address. */
export interface LocalServer {
  url: string;
  stop(): Promise<void>;
  /** Starts it again after `stop`. */
  start(): Promise<void>;
}

interface ServerSpec {
  name: string;
  pidFile: string;
  /** Runs before each launch. */
  prepare(): Promise<void>;
  /** Starts the server in a process group of its own, so that Ctrl-C reaches only us, with its log on a pipe. */
  launch(port: number): ChildProcess;
  readyLine: string;
  /** A log line that means the server must be restarted. */
  brokenLine?: RegExp;
  url(port: number): string;
}

interface LaunchedServer {
  identity: string;
  /** Resolves with the signal or the exit code that ended it. */
  exited: Promise<string>;
}

const START_ATTEMPTS = 10;
const STOP_MS = 15_000;

export async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

/** Ends a server, whether it is our child or was left by a process that was killed. */
async function stopProcess(identity: string): Promise<void> {
  const pid = await findRunningPid(identity);
  if (!pid) return;
  // Postgres cannot restart while a worker remains, and a stopped process needs SIGCONT to handle SIGINT.
  const family = [identity, ...(await listChildProcessIdentities(pid))];
  const signalAll = (name: NodeJS.Signals): Promise<void[]> =>
    Promise.all(family.map((one) => signalProcess(one, name)));
  await signalProcess(identity, 'SIGINT');
  await signalAll('SIGCONT');
  const deadline = Date.now() + STOP_MS;
  while (await findRunningPid(identity)) {
    if (Date.now() > deadline) await signalAll('SIGKILL');
    await sleep(10);
  }
}

/** Stops the server if this process dies without doing so: the shell's input then closes. */
async function stopWhenParentDies(server: ChildProcess): Promise<void> {
  const shell = spawn('/bin/sh', ['-c', 'read -r _; kill -INT "$0"', String(server.pid)], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  server.once('exit', () => shell.kill('SIGKILL'));
  await once(shell, 'spawn');
}

async function launch(spec: ServerSpec, port: number, { log }: LocalServerOptions): Promise<LaunchedServer> {
  await spec.prepare();
  const server = spec.launch(port);
  const exited = new Promise<string>((resolve) =>
    server.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`)),
  );
  let identity = '';
  let lastLines: string[] = [];
  const ready = new Promise<void>((resolve, reject) => {
    server.once('error', reject);
    server.once('close', () => reject(new Error(`${spec.name} did not start:\n${lastLines.join('\n')}`)));
    if (!server.stderr) return;
    createInterface(server.stderr).on('line', (line) => {
      log[/PANIC|\[(?:ERR|FTL)\]/.test(line) ? 'warn' : 'debug'](`${spec.name}: ${line}`);
      lastLines = [...lastLines.slice(-4), line];
      if (line.includes(spec.readyLine)) resolve();
      if (spec.brokenLine?.test(line)) server.kill('SIGKILL');
    });
  });
  const record = async (pid: number): Promise<void> => {
    await stopWhenParentDies(server);
    identity = (await getProcessIdentity(pid)) ?? '';
    await writeFile(spec.pidFile, identity);
  };
  await Promise.all([ready, server.pid && record(server.pid)]).catch((error: unknown) => {
    // Without a pid file, as on a full disk, it would keep running on the same data as the next server.
    server.kill('SIGKILL');
    throw error;
  });
  return { identity, exited };
}

export async function superviseServer(spec: ServerSpec, options: LocalServerOptions): Promise<LocalServer> {
  let port = 0;
  let shouldRun = true;
  let restarting = Promise.resolve();
  let current: LaunchedServer;

  function watch(server: LaunchedServer): void {
    current = server;
    void server.exited.then((cause) => {
      if (!shouldRun) return;
      options.log.warn(`${spec.name} stopped (${cause}); starting it again`);
      restarting = restart();
    });
  }

  async function restart(): Promise<void> {
    for (let pause = 100; shouldRun; pause = Math.min(2 * pause, 3000)) {
      try {
        return watch(await launch(spec, port, options));
      } catch (error) {
        options.log.warn(errorMessage(error));
        await sleep(pause);
      }
    }
  }

  await stopProcess(await readFile(spec.pidFile, 'utf8').catch(() => ''));
  // Someone may take the port first, and the workers of a killed Postgres need a moment to notice and leave.
  for (let attempt = 1; ; attempt++) {
    try {
      port = await findFreePort();
      watch(await launch(spec, port, options));
      break;
    } catch (error) {
      if (attempt === START_ATTEMPTS) throw error;
      await sleep(50 * attempt);
    }
  }

  return {
    url: spec.url(port),
    async stop() {
      shouldRun = false;
      await restarting;
      await stopProcess(current.identity);
      // Node reports the exit later than the system does. After a `start` it would be taken for a crash, and a second
      // server would open the same data.
      await current.exited;
    },
    start() {
      shouldRun = true;
      restarting = restart();
      return restarting;
    },
  };
}
