import { replyInOrder, startModelServer } from '@dod/models/testing';
import { afterEach, expect, it } from '@jest/globals';
import { startChatSystem } from '../harness/chat-system.ts';

const running: { stop(): unknown }[] = [];
async function kept<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  running.unshift(await starting);
  return starting;
}
afterEach(async () => {
  for (const one of running.splice(0)) await one.stop();
});

it('lets the model place a question in chat, and never a command', async () => {
  const server = await kept(startModelServer(replyInOrder({ json: { intent: 'duty' } }, { json: { intent: 'ack' } })));
  const chat = await kept(startChatSystem('seatalk', { models: { light: server.entry() } }));
  await chat.tell('dev', 'who is on duty');
  await chat.tell('dev', "don't silence this");
  expect(server.requests).toEqual([]);
  expect(await chat.tell('dev', 'whose pager tonight')).toMatch(/oncall@example.com/);
  expect(await chat.tell('dev', 'make the noise go away')).toMatch(/changed nothing/);
  await server.stop();
  expect(await chat.tell('dev', 'whose pager tonight')).toMatch(/did not understand/);
});
