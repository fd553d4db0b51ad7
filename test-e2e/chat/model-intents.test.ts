import { replyInOrder, startModelServer } from '@dod/models/testing';
import { afterEach, expect, it } from '@jest/globals';
import { startChatSystem } from '../harness/chat-system.ts';

const running: { stop(): unknown }[] = [];
async function stopAfterTest<T extends { stop(): unknown }>(starting: Promise<T>): Promise<T> {
  running.unshift(await starting);
  return starting;
}
afterEach(async () => {
  for (const one of running.splice(0)) await one.stop();
});

it('lets the model classify a chat message as a question, and never as a command', async () => {
  const server = await stopAfterTest(
    startModelServer(replyInOrder({ json: { intent: 'duty' } }, { json: { intent: 'ack' } })),
  );
  const chat = await stopAfterTest(startChatSystem('seatalk', { models: { light: server.entry() } }));
  await chat.sendDirectMessage('dev', 'who is on duty');
  await chat.sendDirectMessage('dev', "don't silence this");
  expect(server.requests).toEqual([]);
  expect(await chat.sendDirectMessage('dev', 'whose pager tonight')).toMatch(/oncall@example.com/);
  expect(await chat.sendDirectMessage('dev', 'make the noise go away')).toMatch(/changed nothing/);
  await server.stop();
  expect(await chat.sendDirectMessage('dev', 'whose pager tonight')).toMatch(/did not understand/);
});
