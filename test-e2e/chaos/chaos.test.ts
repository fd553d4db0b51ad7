import { setTimeout as sleep } from 'node:timers/promises';
import { connectBus } from '@dod/bus';
import { SERVICE_NAMES } from '@dod/cli';
import { alertReceivedTask, diagnosisRequestedTask } from '@dod/events';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterAll, beforeAll, describe, expect, it, jest } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { createLoad } from './load.ts';
import { type ReplicatedSystem, startReplicatedSystem } from './replicated-system.ts';

jest.setTimeout(400_000);

/** Longer than a message's ack wait, a lease, and Postgres's timeout for an idle transaction. */
const FREEZE_MS = 18_000;
const OUTAGE_MS = 3000;

let system: ReplicatedSystem;
let load: ReturnType<typeof createLoad>;
beforeAll(async () => {
  system = await startReplicatedSystem();
  load = createLoad(system);
});
afterAll(() => system.stop());

const copiesOf = (name: string) => system.copies.filter((copy) => copy.name === name);
const exited = () => system.copies.filter(({ dod }) => dod.child.exitCode !== null).map(({ dod }) => dod.output.stderr);
const deadLetters = async () => (await system.call('console', 'GET', '/api/v1/dead-letters')).body;

/**
 * Injects a fault under load, and returns the damage: processes that exited, and valid messages that became dead
 * letters.
 */
async function runUnderLoad(fault: () => Promise<unknown>, afterwards?: () => Promise<unknown>) {
  await load.during(fault, afterwards);
  const { items } = await eventually(async () => {
    const page = await deadLetters();
    expect(page).toHaveProperty('items');
    return page;
  });
  return { exited: exited(), deadLetters: items.filter(({ item }) => item !== 'poison') };
}
const NO_DAMAGE = { exited: [], deadLetters: [] };

async function crashAndRestart(...servers: ReplicatedSystem['nats']) {
  await Promise.all(servers.map(system.crash));
  await sleep(OUTAGE_MS);
  await Promise.all(servers.map((server) => server.start()));
}

async function whileFrozen(copies: ReplicatedSystem['copies'], meanwhile: () => Promise<unknown>) {
  for (const { dod } of copies) dod.child.kill('SIGSTOP');
  await meanwhile().finally(() => {
    for (const { dod } of copies) dod.child.kill('SIGCONT');
  });
}

type Server = 'Postgres' | 'NATS';

/** Cuts some copies of every service off from some servers, for a time. */
async function partition(indexes: number[], servers: Server[], ms: number, heal: 'heal' | 'healForNewConnections') {
  const links = indexes.flatMap((index) => servers.flatMap((server) => system.links[index]![server]));
  for (const link of links) link.cut();
  await sleep(ms);
  for (const link of links) link[heal]();
}

describe('in short', () => {
  it('survives kill -9 of a copy of every service', async () => {
    expect(await runUnderLoad(() => system.restart(system.copies.filter(({ index }) => index === 0)))).toEqual(
      NO_DAMAGE,
    );
  });

  it('survives kill -9 of Postgres', async () => {
    expect(await runUnderLoad(() => crashAndRestart(system.postgres))).toEqual(NO_DAMAGE);
  });

  it('goes on without the NATS node that leads the alerts', async () => {
    const { cluster, config } = await system.withStreams((streams) => streams.info('DOD_ALERTS'));
    expect(config.num_replicas).toBe(3);
    const leader = system.nats[Number(cluster!.leader!.slice(1))]!;
    expect(await runUnderLoad(() => system.crash(leader).then(() => sleep(OUTAGE_MS)))).toEqual(NO_DAMAGE);
    await leader.start();
  });

  it('survives a short partition from both servers, after which the old connections stay silent', async () => {
    expect(
      await runUnderLoad(() => partition([0, 1], ['Postgres', 'NATS'], OUTAGE_MS, 'healForNewConnections')),
    ).toEqual(NO_DAMAGE);
  });

  it('sets a poison message aside, and handles those beside it', async () => {
    const bus = await connectBus({
      url: system.natsUrl,
      log: createLogger('silent'),
      metrics: createMetrics({ process: false }),
    });
    const poison = () =>
      Promise.all(
        [alertReceivedTask, diagnosisRequestedTask].map(({ subject }) =>
          bus.publish({ subject }, 'normal', ['poison']),
        ),
      );
    expect(await runUnderLoad(poison).finally(() => bus.close())).toEqual(NO_DAMAGE);
    await eventually(async () => expect((await deadLetters()).total).toBeGreaterThanOrEqual(2));
  });

  it('recovers from wiped streams, once the alerts that were in them are repeated', async () => {
    const wipe = () =>
      system.withStreams(async (streams) => {
        for (const name of ['DOD_ALERTS', 'DOD_WORK']) await streams.delete(name);
        await sleep(OUTAGE_MS);
        // Deleted last, so that it is not created again as a side effect of repairing the other two.
        await streams.delete('DOD_DEAD');
      });
    const repeat = async () => {
      const lost = await load.unstored();
      if (lost.length > 0) await load.post(lost);
    };
    expect(await runUnderLoad(wipe, repeat)).toEqual(NO_DAMAGE);
  });
});

describe('at length', () => {
  it.each(SERVICE_NAMES)('survives kill -9 of both copies of %s', async (name) => {
    expect(await runUnderLoad(() => system.restart(copiesOf(name)))).toEqual(NO_DAMAGE);
  });

  it('survives kill -9 of every NATS node', async () => {
    expect(await runUnderLoad(() => crashAndRestart(...system.nats))).toEqual(NO_DAMAGE);
  });

  it.each([0, 1])('survives copy %d of every worker freezing, and waking', async (which) => {
    const workers = system.copies.filter(
      ({ name, index }) => index === which && name !== 'ingest' && name !== 'console',
    );
    expect(await runUnderLoad(() => whileFrozen(workers, () => sleep(FREEZE_MS)))).toEqual(NO_DAMAGE);
  });

  it.each<[Server, number]>([
    ['Postgres', OUTAGE_MS],
    ['Postgres', FREEZE_MS],
    ['NATS', OUTAGE_MS],
    ['NATS', FREEZE_MS],
  ])('survives a partition of every copy from %s for %d ms', async (server, ms) => {
    expect(await runUnderLoad(() => partition([0, 1], [server], ms, 'heal'))).toEqual(NO_DAMAGE);
  });

  it.each<Server>(['Postgres', 'NATS'])(
    'survives a long partition of one copy of every service from %s',
    async (server) => {
      expect(await runUnderLoad(() => partition([0], [server], FREEZE_MS, 'heal'))).toEqual(NO_DAMAGE);
    },
  );

  it.each([
    ['DOD_ALERTS', 'correlate', true],
    ['DOD_WORK', 'notifier', false],
  ])('loses nothing when %s is full', async (stream, reader, refuses) => {
    const limit = (max_msgs: number) => system.withStreams((streams) => streams.update(stream, { max_msgs }));
    const held = () => system.withStreams(async (streams) => (await streams.info(stream)).state.messages);
    const fill = async () => {
      // Lowering the limit under what a stream holds would itself delete messages.
      const room = (await held()) + 30;
      await limit(room);
      await eventually(async () => (await held()) >= room, 60_000);
      await sleep(OUTAGE_MS);
    };
    expect(await runUnderLoad(() => whileFrozen(copiesOf(reader), fill).then(() => limit(1_000_000)))).toEqual(
      NO_DAMAGE,
    );
    expect(load.statuses.has(503)).toBe(refuses);
  });
});
