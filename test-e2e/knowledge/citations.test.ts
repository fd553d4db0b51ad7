import { eventually } from '@dod/servers/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { runDod } from '../harness/index.ts';

const LEDGER = `---
url: https://wiki.example.com/spaces/OPS/pages/7/Ledger
---
# Ledger settlement
## Background
It settles at midnight.
## Mitigation
Replay the journal with ledgerctl.`;
const labels = { alertname: 'BooksUnbalanced', severity: 'warning', namespace: 'bank', service: 'ledger' };
const annotations = { runbook_url: 'https://wiki.example.com/pages/viewpage.action?pageId=7' };

let chat: ChatSystem;
const post = async (path: string, body = {}) => (await chat.api('POST', `/api/v1${path}`, body)).body;
const knowledgeOf = (id: string) =>
  eventually(async () => (await chat.api('GET', `/api/v1/incidents/${id}`)).body.diagnosis.knowledge);
const shows = (text: string) =>
  eventually(() =>
    expect(
      chat.seatalk
        .cards()
        .map((card) => card.text)
        .join('\n'),
    ).toContain(text),
  );

beforeAll(async () => {
  chat = await startChatSystem();
  await post('/knowledge/sync');
  await post('/knowledge/documents', { documents: [{ source: 'books.md', text: LEDGER }] });
});
afterAll(() => chat.stop());

it('cites the page that an alert links to, in the diagnosis and on the card', async () => {
  await chat.send([{ status: 'firing', labels, annotations }]);
  expect(await knowledgeOf('INC-1')).toMatchObject({
    runbook: { section: 'Mitigation', matchedBy: 'url' },
    similar: [],
  });
  await shows('Ledger settlement › Mitigation (https://wiki.example.com/spaces/OPS/pages/7/Ledger)');
});

it('says what fixed it last time, and finds that by search too', async () => {
  await post('/incidents/INC-1/feedback', { verdict: 'incorrect', actualResolution: 'Unjammed the abacus' });
  await post('/incidents/INC-1/close');
  await chat.send([{ status: 'resolved', labels, annotations }]);
  await chat.send([{ status: 'firing', labels: { ...labels, shard: '2' }, annotations }]);
  expect((await knowledgeOf('INC-2')).similar).toMatchObject([{ id: 'INC-1', fix: 'Unjammed the abacus' }]);
  await shows('Fixed by: Unjammed the abacus');
  const { stdout } = await runDod(['show', '2'], { env: { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken } });
  expect(stdout).toMatch(/Ledger settlement › Mitigation.*\n +Replay the journal[^]*INC-1 .*Unjammed the abacus/);
  await post('/knowledge/sync');
  expect((await chat.api('GET', '/api/v1/knowledge/search?q=abacus')).body.items).toMatchObject([{ source: 'INC-1' }]);
});

it.each(['/ask', '/query'])('answers %s with passages and sources, or says that nothing matches', async (path) => {
  const found = await post(path, { question: 'How do I replay the settlement journal?' });
  expect(found).toMatchObject({ status: 'completed', answer: expect.stringContaining('with ledgerctl') });
  expect(found.sources[0]).toEqual({ source: 'books.md', quote: 'Replay the journal with ledgerctl.' });
  expect(await post(path, { question: 'How do I bake sourdough?' })).toMatchObject({
    status: 'unanswered',
    answer: expect.stringContaining('Nothing in the knowledge base matches.'),
  });
});

it('answers in a chat, in either language', async () => {
  expect(await chat.sendDirectMessage('dev', 'how do I use ledgerctl?')).toMatch(
    /\[1\] Ledger settlement › Mitigation \(https:.*\n {2}Replay/,
  );
  expect(await chat.sendDirectMessage('dev', '如何处理镜像拉取失败')).toContain('built-in/zh-CN/start-up.md');
});
