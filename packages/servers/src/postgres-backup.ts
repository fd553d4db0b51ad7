// Backs up and restores a database with pg_dump and pg_restore.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { findOrDownloadProgram } from './find-program.ts';
import { getPgDumpProgramSpec } from './postgres-program-specs.ts';
import type { LocalServerOptions } from './supervise.ts';

export interface BackupDatabaseConnection {
  url: string;
  /** The server's major version. */
  major: number;
  log: LocalServerOptions['log'];
}

async function runClient(
  { url, major, log }: BackupDatabaseConnection,
  file: string,
  args: string[],
  { from, to }: { from?: Readable; to?: number },
): Promise<void> {
  const { path, env } = await findOrDownloadProgram(getPgDumpProgramSpec(major), log);
  // Arguments are public, so the password goes in the environment.
  const [, before = url, password = '', after = ''] = /^([^/]+\/\/[^:/@]*):([^/]*)(@.*)$/.exec(url) ?? [];
  const child = spawn(join(dirname(path), file), [...args, '--no-password', `--dbname=${before}${after}`], {
    env: { ...process.env, ...env, ...(password && { PGPASSWORD: decodeURIComponent(password) }) },
    stdio: [from ? 'pipe' : 'ignore', to ?? 'ignore', 'pipe'],
  });
  // If the pipe fails, the program gets truncated input and reports the error itself.
  if (from && child.stdin) pipeline(from, child.stdin).catch(() => {});
  const [output, [code]] = await Promise.all([child.stderr?.toArray(), once(child, 'close')]);
  if (code !== 0) throw new Error(output?.join('').trim() || `${file} was stopped`);
}

/** Writes one consistent snapshot to an open file. */
export function dumpDatabase(database: BackupDatabaseConnection, descriptor: number): Promise<void> {
  return runClient(database, 'pg_dump', ['--format=custom'], { to: descriptor });
}

/** Loads all of a backup, or nothing. Owners and grants belong to the installation, and are left out. */
export function restoreDatabase(database: BackupDatabaseConnection, backup: Readable): Promise<void> {
  const args = ['--single-transaction', '--no-owner', '--no-acl', '--no-comments'];
  return runClient(database, 'pg_restore', args, { from: backup });
}
