import { spawn } from 'node:child_process';
import { mkdir, rm, statfs, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { findOrDownloadProgram, listFoldersNewestFirst, type ProgramSpec } from './find-program.ts';
import { type LocalServer, type LocalServerOptions, superviseServer } from './supervise.ts';

/** Before 2.10 JetStream cannot sync each write to disk, and 2.10.20 to 2.10.22 can lose whole streams. */
export function isDurableNatsVersion([major = 0, minor = 0, patch = 0]: number[]): boolean {
  if (major === 2 && minor === 10) return patch < 20 || patch > 22;
  return major > 2 || (major === 2 && minor > 10);
}

export const NATS_PROGRAM_SPEC: ProgramSpec = {
  file: 'nats-server',
  title: 'NATS 2.10.23 or later',
  envVariable: 'DOD_NATS_SERVER',
  folders: (root) => ['usr/sbin', 'usr/bin', 'usr/local/bin', 'opt/homebrew/bin'].map((folder) => join(root, folder)),
  accepts: isDurableNatsVersion,
  cacheName: 'nats',
  installCommand: process.platform === 'darwin' ? 'brew install nats-server' : 'see https://nats.io/download',
  debian: { version: 13, suite: 'trixie' },
  packages: async () => ['nats-server'],
};

/**
 * JetStream's own limit is three quarters of what is free at its start, which leaves Postgres room to drain it. But
 * started on a full disk, it would then open no stream, however much was freed later.
 */
export const computeJetStreamMaxBytes = (freeBytes: number): number => Math.max(Math.floor(0.75 * freeBytes), 2 ** 30);

/**
 * If NATS is killed while it empties a stream, it reuses sequence numbers, and old consumers skip those messages. A
 * work queue holds only unhandled messages, so new consumers lose nothing. They also receive at once the messages that
 * a dead process had not acknowledged.
 */
async function dropConsumers(folder: string): Promise<void> {
  for (const stream of listFoldersNewestFirst(join(folder, 'jetstream/$G/streams'))) {
    await rm(join(stream, 'obs'), { recursive: true, force: true });
  }
}

export async function startNats(options: LocalServerOptions, extraSettings: object = {}): Promise<LocalServer> {
  const { folder, password, log } = options;
  const { path, env } = await findOrDownloadProgram(NATS_PROGRAM_SPEC, log);

  return superviseServer(
    {
      name: 'NATS',
      pidFile: `${folder}.pid`,
      async prepare() {
        await mkdir(folder, { recursive: true, mode: 0o700 });
        // A cluster's nodes keep each other's state.
        if (!('cluster' in extraSettings)) await dropConsumers(folder);
        const { bavail, bsize } = await statfs(folder);
        const settings = {
          host: '127.0.0.1',
          authorization: { user: 'dod', password },
          // By default a client that was cut off keeps its share of the requests for about six minutes.
          ping_interval: '5s',
          jetstream: {
            store_dir: '.',
            sync_interval: 'always',
            max_file_store: computeJetStreamMaxBytes(bavail * bsize),
          },
          ...extraSettings,
        };
        await writeFile(join(folder, 'nats.conf'), JSON.stringify(settings, null, 2), { mode: 0o600 });
      },
      launch: (port) =>
        spawn(path, ['--config', 'nats.conf', '--port', String(port)], {
          cwd: folder,
          env,
          detached: true,
          stdio: ['ignore', 'ignore', 'pipe'],
        }),
      readyLine: 'Server is ready',
      // Its files were deleted under it.
      brokenLine: /JetStream failed to store a msg.*no such file or directory/,
      url: (port) => `nats://dod:${encodeURIComponent(password)}@127.0.0.1:${port}`,
    },
    options,
  );
}
