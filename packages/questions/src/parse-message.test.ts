import { describe, expect, it } from '@jest/globals';
import { isIncidentCommand, parseMessage } from './parse-message.ts';
import { MESSAGE_EXAMPLES } from './testing/message-examples.ts';

const rows = Object.entries(MESSAGE_EXAMPLES).flatMap(([kind, phrases]) =>
  phrases.map((one) =>
    typeof one === 'string' ? { text: one, kind, more: {} } : { text: one[0], kind, more: one[1] },
  ),
);
const read = (text: string, isAddressed = true) => parseMessage(text, isAddressed);

describe('understanding', () => {
  it.each(rows)('reads $text as $kind', ({ text, kind, more }) => {
    const intent: Record<string, unknown> = read(text);
    const wanted = { kind, ...more };
    expect(Object.fromEntries(Object.keys(wanted).map((key) => [key, intent[key]]))).toEqual(wanted);
  });

  it('takes no command for one once it is asked, denied or put off', () => {
    const frames = [
      '%?',
      '%？',
      '%吗',
      "don't %",
      'do not %',
      'should we %',
      '不要%',
      '别%',
      '% if it fires again',
      '%, no wait',
      '% ❌',
      'I did not say %',
    ];
    const acted = [];
    for (const { text } of rows) {
      const intent = read(text);
      if (!isIncidentCommand(intent) || intent.reason) continue;
      for (const framed of frames.map((frame) => frame.replace('%', text)))
        if (isIncidentCommand(read(framed))) acted.push(framed);
    }
    expect(acted).toEqual([]);
  });

  it.each([
    ['ack', 'ack'],
    ['silence 2h', 'silence'],
    ['why?', 'question'],
    ['状态', 'question'],
    ['has this happened before?', 'question'],
    ['please ack', 'unknown'],
    ['收到', 'unknown'],
    ['resolve conflicts', 'unknown'],
    ['I wonder why it is slow', 'unknown'],
    ['hi', 'unknown'],
  ])('overhears %s as %s', (text, kind) => {
    expect(read(text, false).kind).toBe(kind);
  });
});
