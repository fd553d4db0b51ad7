// Questions with no model: through the API, the terminal and a chat.
import { fileURLToPath } from 'node:url';
import { connectMcp } from '@dod/tools';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { readAnswerStream } from '../harness/answer-stream.ts';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { eventually, runDod, spawnDod } from '../harness/index.ts';

let chat: ChatSystem;
let env;
beforeAll(async () => {
  chat = await startChatSystem();
  env = { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken };
  chat.cluster.badRollout({ namespace: 'shop', name: 'cart', logLine: 'panic: \x1b[2Jthe ledger is nil' });
  for (const namespace of ['shop', 'bank']) chat.cluster.deploy({ namespace, name: 'web' }, 60);
});
afterAll(() => chat.stop());

const ask = async (question, fields = {}, path = 'ask') =>
  (await chat.api('POST', `/api/v1/${path}`, { question, ...fields })).body;
const cancelled = () => chat.logs.filter(({ msg }) => msg === 'a question was cancelled').length;

describe('the API', () => {
  it.each([
    ['what is wrong in shop?', 'completed', /^Diagnosis of shop:.*ledger is nil/s],
    ['why is cart crashing?', 'completed', /^Diagnosis of shop\/cart:.*ledger is nil/s],
    ['why is deployment/cart failing?', 'completed', /^Diagnosis of shop\/cart:/],
    ['is web in bank ok?', 'completed', /^Diagnosis of bank\/web:\nNo faults found/],
    ['我的集群有什么问题', 'completed', /^所有命名空间.*建议/s],
    ['为什么 cart 一直重启？', 'completed', /^shop\/cart 的诊断结果/],
    [
      'which pods are not ready?',
      'completed',
      /^Not ready: 1 of 7 pods in all namespaces\.\n {2}shop\/cart-\S+ CrashLoopBackOff[^\n]+$/,
    ],
    ['how many pods does cart have?', 'completed', /^3 pods in shop\/cart/],
    ['bank 有哪些 pod 没有就绪', 'completed', /^bank 中共 2 个 Pod，其中 0 个未就绪。$/],
    ['is web ok?', 'unanswered', /2 namespaces: bank, shop/],
    ['why is kart crashing?', 'unanswered', /named "kart"/],
    ['what is wrong in shpo?', 'unanswered', /named "shpo". The nearest is shop/],
    ['which pods use the most memory?', 'unanswered', /^Memory usage in the cluster: that takes a Prometheus/],
    ['which pods have no problems in bank?', 'completed', /^Ready: 2 of 2 pods in bank/],
    ['pods with app=web', 'completed', /^4 pods with app=web in all namespaces/],
    ['any alerts in bnak?', 'unanswered', /named "bnak". The nearest is bank/],
    ['which pods run as superuser?', 'unanswered', /^I did not understand "superuser"/],
    ['how do I fix it?', 'unanswered', /^What is that about/],
    ['who is on duty', 'completed', /oncall@example.com/],
  ])('answers "%s"', async (question, status, answer) => {
    for (const path of ['ask', 'query'])
      expect(await ask(question, {}, path)).toMatchObject({
        status,
        answeredBy: 'code',
        answer: expect.stringMatching(answer),
      });
  });

  it('keeps the subject, however long the conversation, or finds it in the history', async () => {
    let { subject } = await ask('what is wrong in shop?');
    for (let turn = 0; turn < 5; turn++) ({ subject } = await ask('why?', { subject }));
    expect((await ask('how do I fix it?', { subject })).answer).toMatch(/^How to fix shop:.*rollout undo/s);
    expect((await ask('failing pods across all namespaces?', { subject })).answer).toMatch(/^Not ready: 1 of 7/);
    const history = ['is cart ok?', 'why?'].map((question) => ({ question, answer: '' }));
    expect((await ask('怎么修复？', { history })).answer).toMatch(/^shop\/cart 的修复建议/);
  });

  it('keeps to the namespace that is given, and gives its sources', async () => {
    expect((await ask('is anything wrong?', { namespace: 'bank' })).report.findings).toEqual([]);
    const { sources, usage } = await ask('is anything wrong?', { namespace: 'shop' });
    expect(sources).toContainEqual({
      source: expect.stringMatching(/^logs/),
      quote: expect.stringContaining('ledger'),
    });
    expect(usage).toEqual({ inputTokens: 0, outputTokens: 0, cost: 0 });
  });

  it('diagnoses for another agent, over MCP', async () => {
    const { signal } = new AbortController();
    const headers = { authorization: `Bearer ${chat.adminToken}` };
    const client = await connectMcp({ transport: 'http', url: `${chat.url}/mcp`, headers }, signal);
    const { text } = await client.callTool(
      'diagnose_workload',
      { namespace: 'shop', kind: 'deploy', name: 'cart' },
      signal,
    );
    await client.close();
    expect(JSON.parse(text)).toMatchObject({
      findings: [{ foundBy: 'code' }],
      answer: expect.stringContaining('ledger'),
    });
  });

  it('streams as events or as text, also from a URL', async () => {
    const { events, said, done } = await readAnswerStream(chat, 'ask', { question: 'why is cart crashing?' });
    expect([events[0].event, events.at(-1).event]).toEqual(['step', 'done']);
    expect(said).toBe(done.answer);
    expect((await chat.api('GET', '/api/v1/query?q=how+many+nodes&format=text')).body).toMatch(/^1 node\.\n/);
    expect((await chat.api('GET', '/api/v1/query?q=how+many+nodes&stream=true')).body).toContain('event: token');
    expect((await chat.api('POST', '/api/v1/query', { q: 'how many nodes' })).body.answer).toMatch(/^1 node/);
  });

  it.each([
    [{}, 400, 'question'],
    [{ question: ' ' }, 400, 'empty'],
    [{ question: 'x'.repeat(4001) }, 400, '4000'],
    [{ question: 'why?', namespace: '../secrets' }, 400, 'namespace'],
    [{ question: 'list pods', subject: { place: { namespace: '../secrets' } } }, 400, 'namespace'],
    [{ question: 'why?', target: 'a/b/c/d' }, 400, 'NAMESPACE/NAME'],
    [{ question: 'why?', cluster: 'mars', stream: true }, 404, 'no cluster "mars"'],
  ])('refuses a bad question (%#)', async (body, status, cause) => {
    expect(await chat.api('POST', '/api/v1/ask', body)).toMatchObject({
      status,
      body: { error: expect.stringContaining(cause) },
    });
  });

  it('lets a viewer ask, and audits the question without its secret', async () => {
    const token = await chat.token('wallboard', 'viewer');
    const question = 'is password=hunter2hunter2 wrong?';
    expect((await chat.api('POST', '/api/v1/query', { question }, token)).status).toBe(200);
    const [entry] = await chat.audit('question.ask');
    expect(entry).toMatchObject({ actor: 'wallboard', details: { question: expect.stringContaining('[redacted') } });
  });

  it('rejects questions over its limit, and cancels the work of clients that leave', async () => {
    const hang = chat.cluster.hang();
    const before = cancelled();
    const clients = new AbortController();
    const asking = Array.from({ length: 33 }, () =>
      readAnswerStream(chat, 'ask', { question: 'what is wrong in shop?' }, clients.signal).catch(() => {}),
    );
    expect(await Promise.race(asking)).toMatchObject({ status: 503 });
    clients.abort();
    await eventually(() => cancelled() === before + 32);
    hang.release();
  });
});

describe('the terminal', () => {
  it('prints an answer with no escapes, or its JSON', async () => {
    const { stdout, code } = await runDod(['ask', 'why', 'is', 'cart', 'crashing?'], { env });
    expect([code, stdout.includes('\x1b')]).toEqual([0, false]);
    expect(stdout).toContain('ledger is nil');
    const json = await runDod(['ask', '--quick', '--json', '-'], { env, input: 'how many nodes?\n' });
    expect(JSON.parse(json.stdout)).toMatchObject({ sources: [{ source: 'get nodes' }] });
  });

  it('holds a conversation from a pipe', async () => {
    const input = `how many pods does cart have?\r\n\r\n${'x'.repeat(4001)}\nwhy is it crashing?\n/exit\nlist nodes\n`;
    const { stdout, stderr, code } = await runDod(['chat'], { env, input });
    expect(stdout).toMatch(/^3 pods in shop\/cart.*Diagnosis of shop\/cart:/s);
    expect(stdout).not.toContain('1 node');
    expect([code, stderr]).toEqual([1, expect.stringContaining('4000')]);
  });

  it('answers with no server, and says what needs one', async () => {
    const input = 'why is cart crashing?\nhow do I fix it?\nwhat is open?\n';
    const { stdout } = await runDod(['chat'], { env: { KUBECONFIG: chat.cluster.kubeconfig }, input });
    expect(stdout).toMatch(
      /^Diagnosis of shop\/cart:.*ledger is nil.*How to fix shop\/cart:.*only a running dod-agent/s,
    );
  });

  it('answers from a recording, though a server is named', async () => {
    const recording = fileURLToPath(
      new URL('../../cli/src/demo/scenarios/memory-limit-lowered.json.gz', import.meta.url),
    );
    const input = 'what is wrong with thumbs?\nhow do I fix it?\nlist the pods\n';
    const { stdout } = await runDod(['chat', '--from', recording], { env, input });
    expect(stdout).toMatch(/oom-killed.*How to fix team-dc46d1\/thumbs:.*memory=200Mi.*1 pod in team-dc46d1/s);
  });

  it('answers from metrics alone, and only about what they name', async () => {
    const recording = fileURLToPath(new URL('../../examples/latency.json', import.meta.url));
    const input = 'why is web slow?\nhow do I fix it?\nwhat is wrong with nosuch?\nlist the pods\n';
    const { stdout } = await runDod(['chat', '--from', recording], { input });
    expect(stdout).toMatch(/^Diagnosis of web:.*slowness starts at payments.*How to fix web:.*What to do/s);
    expect(stdout).toMatch(/Diagnosis of nosuch:\nI found no fault there[^\n]+\n+No cluster is configured[^\n]+\n+$/);
  });

  it('does not say that no fault was found in a cluster that it cannot read', async () => {
    const input = 'what is wrong in shop?\nwhat changed?\n';
    const { stdout } = await runDod(['chat', '--kubeconfig', `${chat.cluster.kubeconfig}.missing`], { input });
    expect(stdout.match(/^Nothing was diagnosed/gm)).toHaveLength(2);
  });

  it('cancels on Ctrl-C', async () => {
    const hang = chat.cluster.hang();
    const before = cancelled();
    const audited = (await chat.audit('question.ask'))[0].id;
    const dod = spawnDod(['ask', 'what is wrong?'], { env });
    await eventually(async () => (await chat.audit('question.ask'))[0].id !== audited);
    expect((await dod.stop('SIGINT')).code).toBe(130);
    await eventually(() => cancelled() > before);
    hang.release();
  });
});

describe('a chat', () => {
  it('answers, follows up, and says what needs a model', async () => {
    expect(await chat.sendDirectMessage('dev', 'which pods are not ready?')).toMatch(/^Not ready: 1 of 7/);
    expect(await chat.sendDirectMessage('dev', 'why is cart crashing?')).toContain('ledger is nil');
    expect(await chat.sendDirectMessage('dev', 'query how many pods does it have?')).toMatch(/^3 pods in shop\/cart/);
    expect(await chat.sendDirectMessage('dev', 'shop 有什么问题？')).toContain('的诊断结果');
    expect(await chat.sendDirectMessage('dev', 'tell me a joke')).toMatch(/changed nothing.*need a model/s);
  });

  it('takes commands while more questions wait than it has workers', async () => {
    const hang = chat.cluster.hang();
    const answers = Array.from({ length: 18 }, () => chat.sendDirectMessage('dev', 'diagnose bank/web'));
    await eventually(() => hang.held() > 0);
    expect(await chat.sendDirectMessage('dev', 'who is on duty?')).toContain('oncall@example.com');
    hang.release();
    for (const answer of await Promise.all(answers)) expect(answer).toContain('No faults found');
  });
});

it('lists the open incidents with their causes, when asked what is open', async () => {
  expect(await ask('what is open?')).toMatchObject({ status: 'completed', answer: 'Open incidents: none' });
  await chat.badRollout();
  const id = 'INC-1';
  const listed = new RegExp(`^Open incidents.*: 1\\n {2}${id} \\[\\w+\\] .+\\n {4}\\S`);
  expect((await runDod(['ask', 'what is open?'], { env })).stdout).toMatch(listed);
  expect((await ask('any alerts in shop?', {}, 'query')).answer).toMatch(listed);
  expect((await ask('有哪些告警', {}, 'federation/ask')).answer).toContain(id);
  expect((await ask('what is open?', { namespace: 'bank' })).answer).toBe('Open incidents (bank): none');
  expect(await chat.sendDirectMessage('dev', 'what is open?')).toContain(id);
});

it('takes what a chat takes in the terminal, and a command only from an operator and by POST', async () => {
  const viewer = await chat.token('reader', 'viewer');
  expect((await chat.api('POST', '/api/v1/ask', { question: 'escalate INC-1' }, viewer)).status).toBe(403);
  expect((await chat.api('GET', '/api/v1/ask?q=escalate+INC-1')).body.answer).toMatch(/^I changed nothing/);
  expect((await chat.getIncident('INC-1')).state).toBe('WAITING_CONFIRM');

  const input = 'why INC-1\nwho is on duty\n以前发生过吗\nlist the pods\nescalate\n';
  expect((await runDod(['chat'], { env, input })).stdout).toMatch(
    /^INC-1 .*Plan: .*On duty now:.*历史事件（INC-1）：0 个.*pods in shop\/cart.*Escalated INC-1/s,
  );
});
