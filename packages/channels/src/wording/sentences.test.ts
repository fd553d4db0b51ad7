import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { sentencesIn } from './sentences.ts';
import { SENTENCES } from './sentences-zh.ts';

it.each([
  ['The score of 47.5 is medium risk.', '评分 47.5 属于中风险。'],
  [
    'This plan is high risk, so it takes an admin, or whoever is on duty for shop. a.b@example.com is an operator.',
    '此方案为高风险，须由 admin 或 shop 的值班人员批准。a.b@example.com 的角色是 operator。',
  ],
  [
    'It takes an operator to approve a plan, and the role of $& {1} is viewer.',
    '批准方案需要 operator 角色，而 $& {1} 的角色是 viewer。',
  ],
  ['No cause was found. Pod cart-1 crashed. Twice.', '未找到根因。Pod cart-1 crashed. Twice.'],
])('words "%s" in Chinese, and leaves it alone in English', (english, chinese) => {
  expect([sentencesIn('zh-CN', english), sentencesIn('en', english)]).toEqual([chinese, english]);
});

it('knows only sentences that are still said', () => {
  const speakers = ['policy', 'lifecycle', 'teams', 'store'].map((name) => `packages/${name}`);
  const sources = [...speakers, 'services/safety-audit', 'services/executor', 'services/correlate']
    .map((name) => new URL(`../../../../${name}/src/`, import.meta.url))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' })
        .filter((file) => /(?<!\.test)\.ts$/.test(file))
        .map((file) => readFileSync(new URL(file, folder), 'utf8')),
    )
    .join();
  // Some sentences are put together, so they are looked for clause by clause.
  const clauses = Object.keys(SENTENCES).flatMap((sentence) => sentence.split(/\{\d\}|[,.;]|^The plan | operator/));
  expect(clauses.filter((clause) => !sources.includes(clause.trim()))).toEqual([]);
});
