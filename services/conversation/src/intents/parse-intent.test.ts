import { describe, expect, it } from '@jest/globals';
import { INTENT_EXAMPLES } from '../testing/intent-examples.ts';
import { isIncidentCommand } from './intent.ts';
import { parseIntent } from './parse-intent.ts';

const rows = Object.entries(INTENT_EXAMPLES).flatMap(([kind, phrases]) =>
  phrases.map((one) =>
    typeof one === 'string' ? { text: one, kind, more: {} } : { text: one[0], kind, more: one[1] },
  ),
);
const read = (text: string, isAddressed = true) => parseIntent(text, isAddressed);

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
    ['why?', 'diagnosis'],
    ['状态', 'status'],
    ['has this happened before?', 'history'],
    ['please ack', 'unknown'],
    ['收到', 'unknown'],
    ['resolve conflicts', 'unknown'],
    ['I wonder why it is slow', 'unknown'],
    ['hi', 'unknown'],
  ])('overhears %s as %s', (text, kind) => {
    expect(read(text, false).kind).toBe(kind);
  });
});
