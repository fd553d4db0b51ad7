import { startModelServer } from '@dod/models/testing';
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

it('passes what code is unsure of to the model with the subject, and nothing else', async () => {
  const server = await stopAfterTest(startModelServer(() => 'I cannot tell.'));
  const chat = await stopAfterTest(startChatSystem('seatalk', { models: { light: server.entry() } }));
  chat.cluster.deploy({ namespace: 'shop', name: 'cart' }, 60);
  for (const text of ['who is on duty', "don't silence this", 'list the pods of cart'])
    await chat.sendDirectMessage('dev', text);
  expect(server.requests).toEqual([]);
  expect(await chat.sendDirectMessage('dev', 'which language is it written in')).toMatch(
    /^About shop\/cart:\nI cannot tell/,
  );
  expect(server.requests[0].prompt).toMatch(/conversation is about\W+shop\/cart/);
  await server.stop();
  expect(await chat.sendDirectMessage('dev', 'make the noise go away')).toMatch(/did not understand.*changed nothing/);
});
