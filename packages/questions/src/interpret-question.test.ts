import { readFileSync } from 'node:fs';
import { describe, expect, it } from '@jest/globals';
import { interpretQuestion } from './interpret-question.ts';
import { describeDoubt } from './messages.ts';
import { formatScoredTurn, scoreConversations } from './testing/score-conversations.ts';

it('reads every turn of the labelled conversations as labelled', () => {
  const conversations = scoreConversations(readFileSync(new URL('testing/conversations.txt', import.meta.url), 'utf8'));
  expect(conversations.length).toBeGreaterThanOrEqual(100);
  expect(
    conversations
      .flat()
      .filter(({ outcome }) => outcome !== 'right')
      .map(formatScoredTurn),
  ).toEqual([]);
});

it('quotes a phrase that it cannot apply with its spaces', () => {
  const read = interpretQuestion('cpu this morning', {
    directory: { names: [], isComplete: true },
    parseKind: () => undefined,
  });
  expect(describeDoubt(read)?.en).toContain('"this morning"');
});

describe('the scorer', () => {
  it('tells a wrong answer from a question back, in a file with a BOM and CRLF', () => {
    const source = '\ufeffis cart ok => Status demo-shop/cart\r\nwhy => fix\r\n\r\n\r\nzzz qqq => list\r\n';
    const outcomes = scoreConversations(source).map((turns) => turns.map(({ outcome }) => outcome));
    expect(outcomes).toEqual([['right', 'wrong'], ['asked']]);
  });

  it('names a line that it cannot read', () => expect(() => scoreConversations('\nwhy => guess')).toThrow('Line 2'));
});

describe('a name', () => {
  const names = [
    ...['shop', 'bank'].flatMap((namespace) => [
      { kind: 'Namespace', name: namespace },
      { kind: 'Deployment', name: 'web', namespace },
    ]),
    { kind: 'Deployment', name: 'history', namespace: 'bank' },
  ];
  const read = (question: string, more = {}) =>
    interpretQuestion(question, { directory: { names, isComplete: true }, parseKind: () => undefined, ...more });

  it('that is in two namespaces is asked about, and the reply completes the question', () => {
    const first = read('how do I fix web?');
    expect(describeDoubt(first)?.en).toContain('2 namespaces: bank, shop');
    expect(read('bank', { subject: first.subject })).toMatchObject({
      doubt: undefined,
      query: { intent: 'fix' },
      place: { namespace: 'bank', target: { name: 'web' } },
    });
  });

  it("means the one in the conversation's namespace", () =>
    expect(read('is web ok?', { subject: { place: { namespace: 'shop' } } }).place.namespace).toBe('shop'));

  it('may be an ordinary word', () =>
    expect(read('why is history crashing?')).toMatchObject({
      query: { intent: 'diagnosis' },
      place: { target: { name: 'history' } },
    }));

  it('is not swapped for the namespace that the request is limited to', () =>
    expect(read('what is wrong in shop?', { namespace: 'bank' }).doubt).toEqual({
      reason: 'several',
      names: ['bank', 'shop'],
    }));

  it('is not said to be missing when the lists could not be read', () =>
    expect(read('any alerts in mall?', { directory: { names: [], isComplete: false } })).toMatchObject({
      doubt: undefined,
      isUnverified: true,
    }));
});
