import { spawn } from 'node:child_process';
import { addAbortListener, once } from 'node:events';
import type { Socket } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { SECOND_MS } from '@dod/runtime';
import { getOperatingSystem } from './operating-system.ts';
import { createOutputCapture } from './output-capture.ts';

const GRACE_MS = 2 * SECOND_MS;
/** A daemon that the script starts may hold its output open for ever. */
const DRAIN_MS = 500;

/** Nothing else is inherited: dod-agent's own environment holds its database address, tokens and API keys. */
const INHERITED =
  /^(?:PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|(?:https?|no)_proxy|SSL_CERT_(?:FILE|DIR)|CURL_CA_BUNDLE|JAVA_HOME|DOTNET_ROOT)$/i;
/** Without these, programs on Windows cannot find each other, open a socket or load a module. */
const INHERITED_ON_WINDOWS =
  /^(?:SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|TE?MP|USER(?:PROFILE|NAME|DOMAIN)|(?:LOCAL)?APPDATA|ProgramData|ProgramFiles(?:\(x86\))?|PSModulePath)$/i;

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

/** Runs a program until `signal` ends it and its children. Rejects only when it could not be started. */
export async function runChildProcess(
  { program, args, cwd, env }: ChildCommand,
  signal: AbortSignal,
  onStart: (group: number) => void = () => {},
): Promise<ChildExit> {
  signal.throwIfAborted();
  const inherited = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => INHERITED.test(name) || INHERITED_ON_WINDOWS.test(name)),
  );
  const system = getOperatingSystem();
  const child = spawn(program, args, {
    cwd,
    env: { ...inherited, ...env },
    detached: system.hasProcessGroups,
    windowsHide: true,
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
    ending = system
      .endProcessTree(group, false)
      .then(() => Promise.race([closed, setTimeout(GRACE_MS, null, { ref: false })]))
      .then(() => system.endProcessTree(group, true))
      .then(() => void child.kill('SIGKILL'));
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
