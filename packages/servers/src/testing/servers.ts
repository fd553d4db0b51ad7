import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findOrDownloadProgram } from '../find-program.ts';
import { type LocalServer, type LocalServerOptions, startNats, startPostgres } from '../index.ts';
import { NATS_PROGRAM_SPEC } from '../nats.ts';

/** The nodes of a NATS cluster must share it. */
const password = randomUUID();
const quiet = { debug() {}, info() {}, warn() {} };

async function startTemporaryServer(start: (options: LocalServerOptions) => Promise<LocalServer>) {
  const parent = await mkdtemp(join(tmpdir(), 'dod-test-'));
  const folder = join(parent, 'server');
  const server = await start({ folder, password, log: quiet });
  return {
    ...server,
    folder,
    /** Stops it and deletes its data. */
    remove: async () => {
      await server.stop();
      await rm(parent, { recursive: true, force: true });
    },
  };
}

export const findNatsProgram = async () => (await findOrDownloadProgram(NATS_PROGRAM_SPEC, quiet)).path;

export const startTestNats = (settings?: object) => startTemporaryServer((options) => startNats(options, settings));

/** Starts a private server, for a test that stops it. Other tests use `createTestDatabase`. */
export const startTestPostgres = (settings?: object) =>
  startTemporaryServer((options) => startPostgres(options, { fsync: 'off', max_connections: 300, ...settings }));
