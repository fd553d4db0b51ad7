import { expect, it } from '@jest/globals';
import { hasSkippedMessages } from './skipped-messages.ts';

it.each([
  ['stays', true],
  ['leaves a moment later, as in a cluster', false],
])('judges a message that no consumer waits for, and that %s', async (_what, stays) => {
  const subjects = { words: 1 };
  const idle = { num_pending: 0, num_ack_pending: 0, delivered: { consumer_seq: 7 } };
  const manager = { streams: { info: async () => ({ state: { subjects } }) }, consumers: { info: async () => idle } };
  if (!stays) setTimeout(() => (subjects.words = 0), 100);
  expect(await hasSkippedMessages({ manager }, 'stream', 'durable', 'words')).toBe(stays);
});
