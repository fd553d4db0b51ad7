import { once } from 'node:events';
import { createLifetime, Outage, Refusal, untranslatedText } from '@dod/runtime';
import { eventually, startTestNats } from '@dod/servers/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterAll, afterEach, beforeAll, beforeEach, expect, it } from '@jest/globals';
import * as z from 'zod';
import { connectBus } from './bus.ts';

const spell = {
  subject: 'dod.ask.echo.spell.v1',
  owner: 'echo',
  input: z.string(),
  event: z.string(),
  output: z.int(),
};

let nats;
let bus;
let lifetime;
beforeAll(async () => {
  nats = await startTestNats();
  bus = await connectBus({ url: nats.url, log: createLogger('silent'), metrics: createMetrics({ process: false }) });
});
beforeEach(() => void (lifetime = createLifetime(() => {})));
afterEach(() => lifetime.stop());
afterAll(async () => {
  await bus.close();
  await nats.remove();
});

const sendBusRequest = (word, onEvent = (_letter) => {}, signal = new AbortController().signal) =>
  bus.askStreamed(spell, word, { signal, onEvent });

function answerNever() {
  const seen = { isCancelled: false };
  bus.answerStreamed(lifetime, spell, async (_word, { signal, onEvent }) => {
    onEvent('a');
    await once(signal, 'abort');
    seen.isCancelled = true;
    throw new Error('cut short');
  });
  return seen;
}

it('gives the events in order, and then the answer or the refusal', async () => {
  bus.answerStreamed(lifetime, spell, async (word, { onEvent }) => {
    if (word === '') throw new Refusal('invalid', untranslatedText('Say something.'));
    for (const letter of word) onEvent(letter);
    return word.length;
  });
  const letters = [];
  expect(await sendBusRequest('cart', (letter) => letters.push(letter))).toBe(4);
  expect(letters).toEqual(['c', 'a', 'r', 't']);
  await expect(sendBusRequest('')).rejects.toMatchObject({ code: 'invalid', message: 'Say something.' });
});

it('is an outage when no copy of the owner runs', () => expect(sendBusRequest('cart')).rejects.toThrow(Outage));

it('cancels the work when the asker leaves', async () => {
  const seen = answerNever();
  const asker = new AbortController();
  await expect(sendBusRequest('cart', () => asker.abort(new Error('left')), asker.signal)).rejects.toThrow('left');
  await eventually(() => seen.isCancelled);
});

it('tells the asker when the owner shuts down', async () => {
  answerNever();
  await expect(sendBusRequest('cart', () => void lifetime.stop())).rejects.toThrow(/stopped before it had answered/);
});
