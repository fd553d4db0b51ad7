import { parseConfig } from '@dod/config';
import { expect, it } from '@jest/globals';
import { createInMemoryChunkIndex } from '../in-memory-index.ts';
import { readBuiltInRunbooks } from '../sources/built-in-runbooks.ts';
import { parseMarkdownDocument } from '../sources/markdown.ts';
import { searchPassages } from './search-passages.ts';

const PAGES = {
  kafka: '# Kafka lag\n## Rebalance storms\nThe log says `CommitFailedException`. Lower max.poll.records.',
  ingress: '# Ingress\n413 means that the upload is too large. 504 means that the upstream was slow.',
  redis: '# Redis evictions\nSessions vanish. Never run FLUSHALL.',
  jvm: '# JVM 频繁 Full GC\n老年代占满，应用长时间停顿。',
  tagged: '---\ntags: [okapi]\nkeywords: {odd: shape}\ndescription: About the tapir.\n---\n## Zoo\nFeed them.',
  picture: `# Ibex\n![graph](data:image/png;base64,${'QUJD'.repeat(5000)})`,
};
const chunkIndex = createInMemoryChunkIndex(async () => [
  ...Object.entries(PAGES).map(([source, text]) =>
    parseMarkdownDocument({ source, text, space: 'default' }, (same) => same),
  ),
  ...(await readBuiltInRunbooks()),
]);
const find = (query: string) => searchPassages(chunkIndex, parseConfig('{}'), { query });

it.each([
  ['people keep losing their sessions this morning, any pointers?', 'redis'],
  ['Is it safe to run flushall in production right now?', 'redis'],
  ['customers get a 413 whenever they try attaching a PDF', 'ingress'],
  ['线上接口大量 504，该从哪儿入手', 'ingress'],
  ['服务每隔几分钟就停顿一次，怀疑是 GC 的问题', 'jvm'],
  ['org.apache.clients.CommitFailedException: cannot be completed, as the group has another member', 'kafka'],
  ['rebalancing', 'kafka'],
  ['okapi', 'tagged'],
  ['tapir', 'tagged'],
])('answers %s from %s', async (query, source) => expect((await find(query))[0]?.source).toBe(source));

it.each(['can somebody recommend a good restaurant tonight?', '今天中午吃什么', 'E99999'])(
  'finds nothing for %s',
  async (query) => expect(await find(query)).toEqual([]),
);

it('leaves an embedded image out', async () => {
  expect(await find('ibex')).toMatchObject([{ text: '![graph]()' }]);
});
