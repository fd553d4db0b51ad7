import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createLifetime, Outage, Refusal, untranslatedText } from '@dod/runtime';
import { eventually, startTestNats } from '@dod/servers/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect as connectNats } from '@nats-io/transport-node';
import * as z from 'zod';
import { type Bus, connectBus } from './bus.ts';

const words = { kind: 'task', subject: 'dod.work.words.v1', schema: z.string() };
const echo = { subject: 'dod.ask.echo.say.v1', owner: 'echo', input: z.string(), output: z.string() };
const connect = (url) => connectBus({ url, log: createLogger('silent'), metrics: createMetrics({ process: false }) });
const numbered = (count) => Array.from({ length: count }, (_, index) => `word ${index}`);

let nats;
let bus: Bus;
let lifetime;
let seen;
beforeEach(async () => {
  nats = await startTestNats();
  bus = await connect(nats.url);
  lifetime = createLifetime(() => {});
  seen = [];
});
afterEach(async () => {
  await lifetime.stop();
  await bus.close();
  await nats.remove();
});

function collect(before = async (_batch) => {}) {
  const batch = async (items) => {
    await before(items);
    seen.push(...items);
  };
  bus.subscribe(lifetime, words, { batch, size: 100 });
}
function connectDirectly() {
  const { host, username, password } = new URL(nats.url);
  return connectNats({ servers: host, user: username, pass: password });
}
const waitUntilDrained = () => eventually(async () => (await bus.backlog()) === 0);

describe('tasks', () => {
  it('lets concurrent publishers share a message, and delivers in order', async () => {
    await Promise.all(numbered(500).map((word) => bus.publish(words, 'normal', [word])));
    expect(await bus.backlog()).toBe(1);
    collect();
    await waitUntilDrained();
    expect(seen).toEqual(numbered(500));
  });

  it('handles critical work while work of normal priority is stuck', async () => {
    let release;
    const stuck = new Promise((resolve) => (release = resolve));
    await bus.publish(words, 'normal', ['slow']);
    collect((items) => items.includes('slow') && stuck);
    await bus.publish(words, 'critical', ['urgent']);
    await eventually(() => expect(seen).toEqual(['urgent'])).finally(release);
  });

  it('hands what a stopping copy had not finished to the next', async () => {
    const first = createLifetime(() => {});
    let tried = false;
    const each = async () => {
      tried = true;
      throw new Outage('away');
    };
    bus.subscribe(first, words, { each, concurrency: 1 });
    await bus.publish(words, 'normal', ['kept']);
    await eventually(() => tried);
    await first.stop();
    collect();
    await eventually(() => expect(seen).toEqual(['kept']));
  });

  it('splits items that together exceed a message', async () => {
    const large = numbered(12).map((word) => word + '磁'.repeat(140_000));
    await bus.publish(words, 'normal', large);
    collect();
    await waitUntilDrained();
    expect(seen.toSorted()).toEqual(large.toSorted());
  });

  it('makes smaller batches of large items', async () => {
    const large = numbered(90).map((word) => word + 'x'.repeat(2 ** 19));
    for (const item of large) await bus.publish(words, 'normal', [item]);
    const sizes = [];
    let release;
    const released = new Promise((resolve) => (release = resolve));
    collect((items) => sizes.push(items.length) === 1 && released);
    // The first batch is held until NATS has sent more than fits into it and a second batch of the largest size.
    const connection = await connectDirectly();
    const { consumers } = await jetstreamManager(connection);
    const countSent = async () => (await consumers.info('DOD_WORK', 'dod_work_words_v1_normal')).num_ack_pending;
    try {
      await eventually(async () => (await countSent()) > 32 + sizes[0]);
      // The answer comes over the bus's own connection, behind the messages that were sent.
      await bus.backlog();
    } finally {
      release();
      await connection.close();
    }
    await waitUntilDrained();
    expect(seen).toHaveLength(90);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(32);
  });

  it('refuses an item that no message can hold, without failing those published beside it', async () => {
    const [huge, small] = await Promise.allSettled([
      bus.publish(words, 'normal', ['磁'.repeat(400_000)]),
      bus.publish(words, 'normal', ['small']),
    ]);
    expect(huge).toMatchObject({ reason: { code: 'too_large' } });
    expect(small.status).toBe('fulfilled');
  });
});

describe('dead letters', () => {
  it('sets aside only the item to blame, and replays it', async () => {
    let broken = true;
    collect(async (items) => {
      if (broken && items.includes('word 7')) throw new Error('cannot take seven');
    });
    await bus.publish(words, 'normal', numbered(20));
    await waitUntilDrained();
    expect(seen).toEqual(numbered(20).filter((word) => word !== 'word 7'));
    const { items, total } = await bus.deadLetters(10);
    expect({ items, total }).toMatchObject({ items: [{ item: 'word 7', error: 'cannot take seven' }], total: 1 });

    broken = false;
    await Promise.all([bus.replay(items[0].id), bus.replay(items[0].id)]);
    await eventually(() => expect(seen.at(-1)).toBe('word 7'));
    expect(await bus.deadLetters(10)).toMatchObject({ items: [], total: 0 });
    await expect(bus.replay(items[0].id)).rejects.toMatchObject({ code: 'not_found' });
  });

  it('sets aside an item that does not fit the schema', async () => {
    collect();
    await bus.publish(words, 'normal', ['fine', 42]);
    await waitUntilDrained();
    expect(seen).toEqual(['fine']);
    expect((await bus.deadLetters(10)).items).toMatchObject([{ item: 42 }]);
  });

  it('lists past the letters that were replayed', async () => {
    const first = createLifetime(() => {});
    bus.subscribe(first, words, { batch: async () => {}, size: 100 });
    await bus.publish(words, 'normal', [1, 2, 3, 4, 5, 6]);
    await waitUntilDrained();
    await first.stop();
    for (const id of [2, 3, 6]) await bus.replay(id);
    const idsAfter = async (limit, after) => (await bus.deadLetters(limit, after)).items.map(({ id }) => id);
    expect(await Promise.all([idsAfter(2), idsAfter(9, 1), idsAfter(9, 5)])).toEqual([[1, 4], [4, 5], []]);
  });

  it('makes no dead letter during an outage that outlasts the usual attempts', async () => {
    let attempts = 0;
    collect(async () => {
      if (++attempts <= 4) throw new Outage('away');
    });
    await bus.publish(words, 'normal', ['retried']);
    await waitUntilDrained();
    expect(seen).toEqual(['retried']);
    expect((await bus.deadLetters(10)).total).toBe(0);
  });
});

describe('when NATS goes away', () => {
  it('refuses to publish, and afterwards delivers what was stored', async () => {
    await bus.publish(words, 'normal', ['before']);
    await nats.stop();
    collect();
    await expect(bus.publish(words, 'normal', ['during'])).rejects.toBeInstanceOf(Outage);
    await nats.start();
    await eventually(() => bus.publish(words, 'normal', ['after']));
    await eventually(() => expect(seen).toEqual(['before', 'after']));
  });

  it('reports an outage when the server stops answering', async () => {
    const pid = Number.parseInt(await readFile(`${nats.folder}.pid`, 'utf8'), 10);
    process.kill(pid, 'SIGSTOP');
    // Its threads stop one by one, so the first calls may still be answered.
    const errors = await eventually(async () => {
      const settled = await Promise.allSettled([bus.backlog(), bus.deadLetters(1), bus.replay(1), bus.ping()]);
      const names = settled.map(({ reason }) => reason?.name);
      expect(names.filter((name) => name === undefined || name === 'Refusal')).toEqual([]);
      return names;
    }).finally(() => process.kill(pid, 'SIGCONT'));
    expect(errors).toEqual(['Outage', 'Outage', 'Outage', 'Outage']);
  });

  it('does not wait for an answer that was lost with the connection', async () => {
    const pid = Number.parseInt(await readFile(`${nats.folder}.pid`, 'utf8'), 10);
    process.kill(pid, 'SIGSTOP');
    const asking = bus.ask(echo, 'anyone?', 600_000);
    process.kill(pid, 'SIGKILL');
    await expect(asking).rejects.toBeInstanceOf(Outage);
  });

  it('delivers messages whose sequence numbers the server gave out before', async () => {
    await bus.close();
    await nats.remove();
    // As a cluster's node does, it keeps its consumers over a restart.
    nats = await startTestNats({ cluster: undefined });
    bus = await connect(nats.url);
    collect();
    await bus.publish(words, 'normal', ['before']);
    await waitUntilDrained();
    await nats.stop();
    await rm(join(nats.folder, 'jetstream/$G/streams/DOD_WORK/msgs'), { recursive: true });
    await nats.start();
    await eventually(() => bus.publish(words, 'normal', ['after']));
    await eventually(() => expect(seen).toContain('after'), 40_000);
  });

  it('creates the streams and consumers again if it returns empty', async () => {
    collect();
    await bus.publish(words, 'normal', ['before']);
    await waitUntilDrained();
    await nats.stop();
    await rm(join(nats.folder, 'jetstream'), { recursive: true });
    await nats.start();
    await eventually(() => bus.publish(words, 'normal', ['after']));
    await eventually(() => expect(seen).toEqual(['before', 'after']));
  });

  it('names the server, and not the password, when it cannot connect', async () => {
    const error = await connect(nats.url.replace('dod:', 'dod:wrong-')).catch((caught) => caught);
    expect(error.message).toMatch(/^Cannot connect to NATS at 127\.0\.0\.1:\d+: Authorization Violation$/);
  });
});

describe('requests', () => {
  it('returns the answer', async () => {
    bus.answer(lifetime, echo, async (text) => text.toUpperCase());
    expect(await bus.ask(echo, 'hello')).toBe('HELLO');
    await expect(bus.ask(echo, 42)).rejects.toMatchObject({ code: 'invalid' });
  });

  it.each([
    [
      new Refusal('forbidden', untranslatedText('Not you.')),
      { name: 'Refusal', code: 'forbidden', message: 'Not you.' },
    ],
    [new Outage('Postgres is away'), { name: 'Outage', message: 'Postgres is away' }],
    [new Error('a bug'), { name: 'Error', message: 'The echo service failed: a bug' }],
  ])('passes on the error that a service threw (%#)', async (error, expected) => {
    bus.answer(lifetime, echo, () => Promise.reject(error));
    await expect(bus.ask(echo, '')).rejects.toMatchObject(expected);
  });

  it('says which service is not running', async () => {
    await expect(bus.ask(echo, '')).rejects.toThrow('The echo service did not answer');
  });

  it('refuses a request or a reply that is too large', async () => {
    bus.answer(lifetime, echo, async () => 'x'.repeat(2 ** 20));
    await expect(bus.ask(echo, 'x'.repeat(2 ** 20))).rejects.toMatchObject({ code: 'too_large' });
    await expect(bus.ask(echo, '')).rejects.toMatchObject({ code: 'too_large' });
  });
});

it('delivers a broadcast to every listener', async () => {
  const news = { kind: 'broadcast', subject: 'dod.news.words.v1', schema: z.string() };
  bus.listen(lifetime, news, (items) => seen.push(...items));
  bus.listen(lifetime, news, (items) => seen.push(...items));
  bus.announce(news, ['hello']);
  await eventually(() => expect(seen).toEqual(['hello', 'hello']));
});

describe.each(['DOD_ALERTS', 'DOD_WORK', 'DOD_DEAD'])('when %s alone is deleted', (stream) => {
  beforeEach(async () => {
    const connection = await connectDirectly();
    await (await jetstreamManager(connection)).streams.delete(stream);
    await connection.close();
  });

  it('is ready only with the stream made again', async () => {
    await bus.ping();
    const connection = await connectDirectly();
    const names = await (await jetstreamManager(connection)).streams.names().next();
    await connection.close();
    expect(names).toContain(stream);
  });

  it('still counts the backlog', async () => expect(await bus.backlog()).toBe(0));

  it('still lists the dead letters', async () => expect(await bus.deadLetters(10)).toEqual({ items: [], total: 0 }));

  it('still says that there is no such letter', () =>
    expect(bus.replay(1)).rejects.toMatchObject({ name: 'Refusal', code: 'not_found' }));
});

describe('a message that was stored under another subject', () => {
  let connection;
  beforeEach(async () => {
    connection = await connectDirectly();
  });
  afterEach(() => connection.close());

  it('is not taken for a request', async () => {
    bus.answer(lifetime, echo, async (text) => String(seen.push(text)));
    await bus.ping();
    const { consumers } = await jetstreamManager(connection);
    await connection.request('dod.work.other.v1.normal', '"stray"');
    const delivery = { deliver_subject: echo.subject, deliver_group: echo.owner };
    await consumers.add('DOD_WORK', { durable_name: 'stray', ack_policy: 'explicit', ...delivery });
    await eventually(async () => (await consumers.info('DOD_WORK', 'stray')).delivered.consumer_seq > 0);
    await bus.ask(echo, 'asked');
    expect(seen).toEqual(['asked']);
  });

  it('is not taken for a task', async () => {
    collect();
    const { consumers } = await jetstreamManager(connection);
    const durable = 'dod_work_words_v1_normal';
    await eventually(async () => (await consumers.info('DOD_WORK', durable)).num_waiting > 0);
    await consumers.update('DOD_WORK', durable, { filter_subject: 'dod.work.*.v1.normal' });
    await connection.request('dod.work.other.v1.normal', '["stray"]');
    await bus.publish(words, 'normal', ['sent']);
    await eventually(() => expect(seen).toContain('sent'));
    expect(seen).toEqual(['sent']);
  });
});
