import { spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import type { Socket } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { SECOND_MS } from '@dod/runtime';
import { createOutputCapture } from './output-capture.ts';

const GRACE_MS = 2 * SECOND_MS;
/** A daemon that the script starts may hold its output open for ever. */
const DRAIN_MS = 500;

/** Nothing else is inherited: dod-agent's own environment holds its database address, tokens and API keys. */
const INHERITED =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|(?:https?|no)_proxy|SSL_CERT_(?:FILE|DIR)|CURL_CA_BUNDLE|JAVA_HOME|DOTNET_ROOT)$/i;

export interface ChildCommand {
  program: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

export interface ChildExit {
  /** Null when a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

function signalGroup(group: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-group, signal);
  } catch {
    // Every member has ended.
  }
}

/** Runs a program in a process group of its own, which `signal` ends. Rejects only when it could not be started. */
export async function runChildProcess(
  { program, args, cwd, env }: ChildCommand,
  signal: AbortSignal,
  onStart: (group: number) => void = () => {},
): Promise<ChildExit> {
  signal.throwIfAborted();
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const child = spawn(program, args, {
    cwd,
    env: { ...inherited, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const group = child.pid;
  if (group === undefined) {
    const [error] = (await once(child, 'error')) as [NodeJS.ErrnoException];
    throw new Error(`Cannot start ${program} (${error.code}). Install it where the executor runs, on its PATH`);
  }
  onStart(group);
  const [stdout, stderr] = [createOutputCapture(), createOutputCapture()];
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => stdout.add(chunk));
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => stderr.add(chunk));
  const [exited, closed] = [once(child, 'exit'), once(child, 'close')];

  let ending: Promise<void> | undefined;
  const listener = addAbortListener(signal, () => {
    signalGroup(group, 'SIGTERM');
    ending = Promise.race([closed, setTimeout(GRACE_MS, null, { ref: false })]).then(() =>
      signalGroup(group, 'SIGKILL'),
    );
  });
  const [code] = (await exited) as [number | null];
  listener[Symbol.dispose]();
  await ending;
  await Promise.race([closed, setTimeout(DRAIN_MS, null, { ref: false }).then(() => setImmediate())]);
  // Closing the pipes would end such a daemon at its next write.
  for (const pipe of [child.stdout, child.stderr]) (pipe as Socket).removeAllListeners('data').resume().unref();
  // A script that traps the signal and exits by itself still counts as interrupted.
  return { code: ending ? null : code, stdout: stdout.text(), stderr: stderr.text() };
}
