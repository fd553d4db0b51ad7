import { expect, it } from '@jest/globals';
import { filterRelevantPassages } from './knowledge-answers.ts';

it("drops a built-in passage that shares only one of a question's words, and keeps a team's own", () => {
  const hit = (kind: string, text: string): any => ({ kind, text, title: 'Runbook', section: '', source: 'a.md' });
  const hits = [
    hit('built-in', 'Check the scrape configuration.'),
    hit('built-in', 'Kafka configuration'),
    hit('runbook', 'Brokers'),
  ];
  expect(filterRelevantPassages(hits, ['configure', 'kafka'])).toEqual(hits.slice(1));
});
