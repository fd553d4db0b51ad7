import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const DOD = fileURLToPath(new URL('../../dist/dod.js', import.meta.url));
const SERVER_FOLDERS = [process.env.DOD_POSTGRES, process.env.DOD_NATS_SERVER].flatMap((path) =>
  path ? dirname(path) : [],
);

export interface DodOptions {
  env?: Record<string, string>;
  cwd?: string;
  input?: string;
  /** Another copy of the command than the one in dist/. */
  program?: string;
}

/** Starts the built command in a process group of its own, with an empty home and none of our settings. */
export function spawnDod(args: string[], { env, cwd, input, program = DOD }: DodOptions = {}) {
  const home = mkdtempSync(join(tmpdir(), 'dod-home-'));
  const child = spawn(process.execPath, [program, ...args], {
    cwd: cwd ?? home,
    detached: true,
    env: {
      PATH: [...SERVER_FOLDERS, process.env.PATH].join(delimiter),
      HOME: home,
      // Servers that were fetched once are not fetched again.
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
      ...env,
    },
  });
  child.stdin.end(input);
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => {
    rmSync(home, { recursive: true, force: true });
    return { code: code as number | null, ...output };
  });
  return {
    child,
    /** What it has printed so far. */
    output,
    exited,
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

/** Runs the built command to its end: `{code, stdout, stderr}`. */
export const runDod = (args: string[], options?: DodOptions) => spawnDod(args, options).exited;
