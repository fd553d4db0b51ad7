import { history, insertRows } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually } from '../harness/index.ts';

let api: ConsoleSystem;
beforeAll(async () => {
  api = await startConsoleSystem();
});
afterAll(() => api?.stop());

async function listen({ token = api.system.adminToken, after = '', url = api.system.url } = {}) {
  const response = await fetch(`${url}/api/v1/events`, {
    headers: { authorization: `Bearer ${token}`, 'last-event-id': after },
  });
  let text = '';
  const ended = (async () => {
    for await (const chunk of response.body!.pipeThrough(new TextDecoderStream())) text += chunk;
    return 'ended';
  })();
  const events = () =>
    [...text.matchAll(/^id: (\d+)\nevent: (\w+)\ndata: (.*)\n\n/gm)].map(([, id, type, data]) => ({
      id,
      type,
      ...JSON.parse(data),
    }));
  const until = (wanted) => eventually(async () => expect(events()).toContainEqual(expect.objectContaining(wanted)));
  return { ended, events, until };
}

const note = (incidentId, version = 1) => ({
  incidentId,
  version,
  at: new Date(),
  event: 'note',
  to: 'NEW' as const,
  reason: '',
  actor: 'dod-agent',
});

describe('the event stream', () => {
  it('sends each entry of the history, and resumes on another copy', async () => {
    const stream = await listen();
    const id = await api.fire('cart');
    await stream.until({ incidentId: id, state: 'ANALYZING' });
    expect(stream.events().map(({ to }) => to)).toEqual(['NEW', 'ANALYZING']);
    const after = stream.events().at(-1).id;

    await api.call('POST', `/incidents/${id}/ack`);
    const copy = await api.system.addCopy(['console']);
    const resumed = await listen({ after, url: copy.url });
    await api.call('POST', `/incidents/${id}/resolve`);
    await resumed.until({ state: 'RESOLVED' });
    expect(resumed.events().map(({ event }) => event)).toEqual(['acked', 'resolve']);

    await copy.stop();
    expect(await resumed.ended).toBe('ended');
  });

  it('does not lose an entry that commits after a later one', async () => {
    const stream = await listen();
    await api.system.store.transaction(async ({ db }) => {
      await db.insert(history).values(note('INC-slow'));
      await stream.until({ incidentId: await api.fire('quick') });
    });
    const resumed = await listen({ after: stream.events().at(-1).id });
    await stream.until({ incidentId: 'INC-slow' });
    await resumed.until({ incidentId: 'INC-slow' });
    expect(stream.events().filter(({ incidentId }) => incidentId === 'INC-slow')).toHaveLength(1);
  });

  it('sends a storm as one reset, and then goes on', async () => {
    const stream = await listen();
    const storm = Array.from({ length: 5000 }, (_, version) => note('INC-storm', version));
    await api.system.store.query((db) => insertRows(db, history, storm));
    await stream.until({ type: 'reset' });
    await stream.until({ incidentId: await api.fire('after'), state: 'ANALYZING' });
    expect(stream.events().map(({ type }) => type)).toEqual(['reset', 'incident', 'incident']);
  });

  it('tells a client that is far behind to start again', async () => {
    await api.system.store.query((db) =>
      insertRows(
        db,
        history,
        Array.from({ length: 1100 }, (_, version) => note('INC-busy', version)),
      ),
    );
    const copy = await api.system.addCopy(['console']);
    const stream = await listen({ after: '1', url: copy.url });
    await stream.until({ type: 'reset' });
    expect(stream.events()).toHaveLength(1);
  });

  it('ends when its token is revoked', async () => {
    const { id, token } = await api.token('wallboard', 'viewer');
    const stream = await listen({ token });
    await api.call('DELETE', `/tokens/${id}`);
    expect(await stream.ended).toBe('ended');
  });
});
