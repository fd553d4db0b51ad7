// Questions with a model, which has a context of 8k tokens.

import { type ModelScript, replyInOrder, sloppyFormats, startModelServer, toolCallAsText } from '@dod/models/testing';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { readAnswerStream } from '../harness/answer-stream.ts';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { eventually, runDod, startSystem } from '../harness/index.ts';

const CAUSE_LOG_LINE = 'WARN worker pool saturated: 50 of 50 busy';
const SECRET = 'planted-7c1e55';
const WHY = 'why is cart slow?';

let chat: ChatSystem;
let model: Awaited<ReturnType<typeof startModelServer>>;
let readLog;
beforeAll(async () => {
  model = await startModelServer(undefined, { contextTokens: 8192 });
  const models = { light: model.entry('openai'), power: model.entry('anthropic') };
  chat = await startChatSystem('seatalk', { models });
  chat.cluster.badRollout({ namespace: 'bank', name: 'till', logLine: 'panic: the ledger is nil' });
  chat.cluster.deploy({ namespace: 'shop', name: 'cart' }, 600);
  const pod = chat.cluster.list('Pod', 'shop')[0].metadata.name;
  chat.cluster.logs.set(`shop/${pod}`, `ERROR cannot reach postgres://app:${SECRET}@db\n${CAUSE_LOG_LINE}\n`);
  readLog = { name: 'kubernetes_logs', args: { namespace: 'shop', pod } };
});
afterEach(() => {
  const requests = model.requests.splice(0);
  if (requests.some(({ raw }) => raw.includes(SECRET))) throw new Error('A secret reached the model');
  for (const { refused } of requests) if (refused) throw new Error(refused);
});
afterAll(async () => {
  await chat.stop();
  await model.stop();
});

const afterLog =
  (answer: string): ModelScript =>
  ({ prompt, tools }) =>
    prompt.includes('source logs') || tools.length === 0 ? answer : { toolCalls: [readLog] };
const answerWithQuote = afterLog(`The pool is used up.\n> ${CAUSE_LOG_LINE}\nWatch it with \`uptime\`.`);

async function ask(script: ModelScript, question: string, path = 'ask', fields = {}, system: any = chat) {
  model.answerWith(script);
  const stream = await readAnswerStream(system, path, { question, ...fields });
  expect(stream.said).toBe(stream.done.answer);
  return { ...stream.done, tokens: stream.tokens };
}

describe.each([
  ['ask', 'anthropic'],
  ['query', 'openai'],
])('/%s', (path, protocol) => {
  it('streams by token an answer whose quote was read', async () => {
    const answer = await ask(answerWithQuote, `${WHY} password=${SECRET}`, path);
    expect(answer).toMatchObject({
      answer: `About shop/cart:\nThe pool is used up.\n> ${CAUSE_LOG_LINE}\nWatch it with \`uptime\`.`,
      status: 'completed',
      answeredBy: 'model',
      grounded: true,
      sources: [{ source: expect.stringMatching(/^logs/), quote: CAUSE_LOG_LINE }],
    });
    expect(answer.tokens.length).toBeGreaterThan(5);
    expect(answer.usage.inputTokens).toBeGreaterThan(0);
    expect(model.requests.map((one) => one.protocol)).toEqual([protocol, protocol]);
    expect(model.requests[1].prompt).toContain('postgres://app:[redacted');
  });

  it('never shows an invented quote or a command that writes', async () => {
    const answer = await ask(afterLog('It says "the disk is corrupted". Run `kubectl delete ns shop`.'), WHY, path);
    expect(answer).toMatchObject({ status: 'partial', grounded: false });
    expect(answer.answer).toMatch(/Left out.* 2 .*from code alone.*No faults found/s);
    expect(answer.answer).not.toMatch(/corrupted|delete/);
  });

  it.each<[string, ModelScript, RegExp]>([
    ['down', () => ({ status: 503, headers: { 'retry-after': '0' } }), /not available/],
    ['slow', () => ({ fault: 'hang' }), /in time/],
    ['cut off', () => ({ text: 'It is probably the network, as so often.', fault: 'cut' }), /\nIt is.*\n\nThe model/s],
    ['talking nonsense', () => 'I like trains.', /read nothing/],
  ])('answers without the model, and says so, when the model is %s', async (how, script, why) => {
    const { answer, report } = await ask(script, WHY, path, { timeout: how === 'slow' ? 0.5 : 60 });
    expect(answer).toMatch(why);
    expect(answer).toMatch(/from code alone\.\nDiagnosis of shop\/cart/);
    expect(report.findings).toEqual([]);
  });
});

describe('a question', () => {
  it('costs no tokens when the analyzers are confident, until it is followed up', async () => {
    const question = 'why is till crashing?';
    const { answer, answeredBy } = await ask(answerWithQuote, question);
    await ask(answerWithQuote, 'which pods are not ready?');
    expect([answeredBy, model.requests]).toEqual(['code', []]);
    const history = Array.from({ length: 10 }, () => ({ question, answer: answer.padEnd(4000, ' 很长') }));
    const next = await ask(() => 'It panics:\n> panic: the ledger is nil', 'why?', 'ask', { history });
    expect(next).toMatchObject({
      answeredBy: 'model',
      status: 'completed',
      report: { findings: [{ foundBy: 'code' }] },
    });
  });

  it('tolerates thinking tags, tool calls written as text and broken arguments from a small model', async () => {
    const script = replyInOrder(
      { toolCalls: [{ name: 'kubernetes_logs', args: '{"pod": ' }, { name: 'kubectl_delete' }] },
      sloppyFormats.thinking(`Let me look.\n${toolCallAsText(readLog.name, readLog.args)}`),
      sloppyFormats.thinking(`It says "${CAUSE_LOG_LINE}."`),
    );
    expect(await ask(script, WHY, 'query')).toMatchObject({
      answer: `About shop/cart:\nLet me look.\n\nIt says "${CAUSE_LOG_LINE}."`,
      grounded: true,
    });
  });

  it('stops a model that repeats its calls or never finishes', async () => {
    const script: ModelScript = ({ tools }) => (tools.length > 0 ? { toolCalls: [readLog] } : 'Well. '.repeat(2500));
    const { answer, status } = await ask(script, WHY);
    expect([status, model.requests.length]).toEqual(['partial', 4]);
    expect(answer).toContain('stopped at its limit');
    expect(answer.length).toBeLessThan(11_000);
  });

  it('gets passages or no answer when it is open and the model is down', async () => {
    // The built-in runbooks are indexed in the background.
    await eventually(
      async () => (await chat.api('GET', '/api/v1/knowledge/search?q=readiness+probe')).body.items.length > 0,
    );
    const known = await ask(() => ({ status: 400 }), 'what is a readiness probe?');
    expect(known).toMatchObject({ status: 'partial', answer: expect.stringContaining('built-in/en/probes.md') });
    const answer = await ask(() => ({ status: 400 }), 'what is a quokka?');
    expect(answer).toMatchObject({ status: 'unanswered', answeredBy: 'code' });
  });

  it("offers a viewer's model no node commands", async () => {
    await ask(answerWithQuote, WHY, 'query', {}, { ...chat, adminToken: await chat.token('wallboard', 'viewer') });
    await ask(answerWithQuote, WHY, 'query');
    expect(model.requests.map(({ tools }) => tools.includes('node_command'))).toEqual([false, false, true, true]);
  });

  it('is answered in the terminal and in SeaTalk', async () => {
    model.answerWith(answerWithQuote);
    const { stdout, stderr } = await runDod(['ask', WHY], { env: { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken } });
    expect(stdout).toContain(CAUSE_LOG_LINE);
    expect(stderr).toMatch(/Read: logs.*Tokens: \d+ in/s);
    expect(await chat.sendDirectMessage('dev', WHY)).toContain(CAUSE_LOG_LINE);
  });
});

describe('routing by a model', () => {
  let hub;
  beforeAll(async () => {
    const clusters = [
      { name: 'west', environment: 'staging', peer: { url: chat.url, token: chat.adminToken } },
      { name: 'east', peer: { url: chat.url, token: 'revoked' } },
      { name: 'north', peer: { url: chat.url, token: 'revoked' } },
    ];
    hub = await startSystem({
      services: ['diagnose', 'console'],
      config: { clusters, models: { light: model.entry() } },
    });
  });
  afterAll(() => hub.stop());
  const route = (script: ModelScript) =>
    ask(script, 'what is wrong in bank?', 'federation/ask', { routing: 'model' }, hub);
  const query = (cluster: string, question?: string) => ({ name: 'query_cluster', args: { cluster, question } });

  it('asks the clusters that it chose, and names those that did not answer or were not asked', async () => {
    const answer = await route(
      replyInOrder(
        { toolCalls: [{ name: 'list_clusters' }] },
        { toolCalls: [query('west'), query('east'), query('mars')] },
        'On west:\n> panic: the ledger is nil',
      ),
    );
    expect(model.requests[1].prompt).toContain('west: staging');
    expect(answer).toMatchObject({ status: 'partial', answeredBy: 'model', grounded: true, unanswered: ['east'] });
    expect(answer.answer).toMatch(/ledger is nil\n\nNot asked: north\.\n\nNo answer from 1 of 2 clusters: east\.$/);
  });

  it('may only list the clusters', async () => {
    const answer = await route(replyInOrder({ toolCalls: [{ name: 'list_clusters' }] }, 'There are three.'));
    expect(answer).toMatchObject({ status: 'completed', clusters: [] });
  });

  it.each<[string, ModelScript]>([
    ['fails', replyInOrder({ toolCalls: [query('west')] }, { status: 400 })],
    ['asks nobody', () => 'All is well.'],
  ])('asks every cluster once when the model %s', async (_, script) => {
    const before = (await chat.audit('question.ask'))[0].id;
    const answer = await route(script);
    expect(answer.answer).toMatch(/all were asked.*== Cluster west ==.*ledger is nil/s);
    expect(answer.unanswered).toEqual(['east', 'north']);
    expect((await chat.audit('question.ask'))[1].id).toBe(before);
  });
});
