import { runSlackSocketMode } from '@dod/channels';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { startOnCallSystem } from '../harness/on-call-system.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { startSlackSocket } from '../stand-ins/slack-socket.ts';

let socket: Awaited<ReturnType<typeof startSlackSocket>>;
let slack: Awaited<ReturnType<typeof startSlack>>;
beforeAll(async () => {
  socket = await startSlackSocket();
  slack = await startSlack(socket);
});
afterAll(() => Promise.all([socket.stop(), slack.stop()]));

it('takes a click and a message with no signing secret, and reconnects when asked', async () => {
  const system = await startOnCallSystem({
    config: {
      slack: { ...slack.config, signing_secret: undefined, app_token: 'xapp-test' },
      users: [{ email: 'admin@example.com', role: 'admin' }],
    },
  });
  try {
    slack.useClock(system.clock.now);
    await system.fire({ alertname: 'DiskFull', severity: 'warning' });
    await eventually(() => slack.cards().length > 0 && socket.count().open === 1);
    expect((await slack.callback(`${system.url}/webhook/slack`, '{}')).status).toBe(404);
    socket.askToReconnect();
    await eventually(() => expect(socket.count()).toEqual({ connections: 2, open: 1 }));

    const { channel, ts } = slack.cards()[0]!;
    const click = { type: 'block_actions', user: { id: 'UADMIN' }, channel: { id: channel }, message: { ts } };
    const sent = [
      socket.deliver('interactive', { ...click, actions: [{ value: 'ack:INC-1' }] }),
      socket.deliver('interactive', { type: 'block_actions' }),
      socket.deliver('slash_commands', {}),
    ];
    await eventually(async () => {
      system.clock.advance(100);
      expect((await system.getIncident()).ackedBy).toBe('admin@example.com');
    });
    const now = (system.clock.now().getTime() / 1000).toFixed(3);
    const event = { type: 'message', user: 'UADMIN', channel: 'DADMIN', ts: now, text: 'resolve INC-1' };
    sent.push(socket.deliver('events_api', { event }));
    await system.waitForIncident({ state: 'RESOLVED' });
    await eventually(() => expect(socket.acks.toSorted()).toEqual(sent.toSorted()));
  } finally {
    await system.stop();
  }
  await eventually(() => socket.count().open === 0);
});

it('says why a wrong token cannot connect', async () => {
  const listener = { onConnected() {}, onEnvelope: async () => true };
  const holding = runSlackSocketMode(
    { ...slack.config, app_token: 'xapp-wrong' },
    listener,
    new AbortController().signal,
  );
  await expect(holding).rejects.toThrow('invalid_auth');
});
