import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type ModelScript, type Protocol, startModelServer } from '@dod/models/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { detectStage, modelFinding, scriptInvestigation, toolCallStep } from '../harness/investigation-script.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';

const POD = 'cart-5d9f8c7b6d-x2k4p';
const CAUSE_LOG_LINE = 'WARN worker pool saturated: 50 of 50 busy';
const readLog = toolCallStep(['kubernetes_logs', { pod: POD }]);

const folder = mkdtempSync(join(tmpdir(), 'dod-reasoning-'));
afterAll(() => rmSync(folder, { recursive: true }));
function saved(name: string, content: object | string) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

/** Ready pods and an alert, so that the analyzers find nothing and the model is asked. */
const recorded = (log = CAUSE_LOG_LINE, annotations = { summary: 'Fewer orders than usual' }) => ({
  kubectl: {
    'get pods -n shop': `NAME                    READY   STATUS    RESTARTS   AGE\n${POD}   1/1     Running   0          2d`,
    'get deployments -n shop':
      'NAME   READY   UP-TO-DATE   AVAILABLE   AGE\ncart   1/1     1            1           2d',
    [`logs ${POD} -n shop`]: `starting\n${log}`,
  },
  alerts: [{ labels: { alertname: 'OrdersLow', namespace: 'shop', deployment: 'cart' }, annotations }],
});

describe.each<Protocol>(['openai', 'anthropic'])('dod diagnose with a model over %s', (protocol) => {
  async function diagnose(
    script: ModelScript,
    { recording = recorded(), config = {}, args = [], env = {}, exitCode = 0 }: any = {},
  ) {
    const model = await startModelServer(script, { contextTokens: 8192 });
    const entry = (name: string) => model.entry(protocol, { model: name, prices: { input: 3, output: 15 } });
    const models = { light: entry('light'), power: entry('power'), ...config.models };
    const from = recording ? ['--from', saved('recording.json', recording)] : [];
    const given = ['diagnose', '-n', 'shop', '--json', '--config', saved('dod.yaml', { ...config, models }), ...from];
    const { code, stdout, stderr } = await runDod([...given, ...args], { env }).finally(() => model.stop());
    expect({ code, stderr }).toEqual({ code: exitCode, stderr: '' });
    expect(model.requests.flatMap(({ refused }) => refused ?? [])).toEqual([]);
    return { report: JSON.parse(stdout), requests: model.requests, stdout };
  }

  it('plans by the runbook and the hints, gathers, asks deeper, and concludes with no tools', async () => {
    saved('prompts/hints/shop.md', 'Our pools are small.');
    saved('runbooks/orders-low.md', 'Look at the worker pool first.');
    const { report, requests } = await diagnose(
      scriptInvestigation({
        steps: [
          toolCallStep(
            ['kubernetes_list', { kind: 'Pod' }],
            ['kubernetes_describe', { kind: 'Deployment', name: 'cart' }],
          ),
          { why: 'Follow it.', decision: 'deep_query', topic: 'Why is cart idle?' },
        ],
        deep: ({ prompt }) =>
          prompt.includes(CAUSE_LOG_LINE)
            ? { text: 'The pool.' }
            : { toolCalls: [{ name: 'kubernetes_logs', args: { pod: POD } }] },
        findings: [modelFinding(CAUSE_LOG_LINE)],
        recommendations: [{ action: 'Watch the load.', command: 'uptime' }],
      }),
      {
        config: {
          investigation: { prompts: 'prompts' },
          runbooks: [{ path: 'runbooks' }],
          teams: [{ name: 'shop', namespaces: ['shop'] }],
        },
      },
    );
    expect(report).toMatchObject({
      status: 'completed',
      findings: [{ cause: 'pool-exhausted', foundBy: 'model', confidence: 0.9, evidence: [{ quote: CAUSE_LOG_LINE }] }],
      recommendations: [{ command: 'uptime' }],
      model: { outcome: 'completed', steps: [{ calls: [{}, {}] }, { calls: [{}] }, { decision: 'report' }] },
    });
    expect(report.model.cost).toBeCloseTo((report.model.inputTokens * 3 + report.model.outputTokens * 15) / 1e6);
    expect(report.model.cost).toBeGreaterThan(0);
    expect(requests[0].prompt).toMatch(/Our pools are small.*Look at the worker pool first/s);
    expect(requests.map((one) => `${detectStage(one)} ${one.model} ${one.tools.length > 0}`)).toEqual([
      'plan light false',
      'step light false',
      'step light false',
      'deep power true',
      'deep power true',
      'step light false',
      'conclude power false',
    ]);
  });

  it('goes on after a refused node command, and lists those that did not run', async () => {
    const onNodes = (command: string) => toolCallStep(['node_command', { command }]);
    const { report } = await diagnose(
      scriptInvestigation({
        steps: (step, { prompt }) =>
          [onNodes('systemctl restart kubelet'), prompt.includes('denied') ? onNodes('df -h') : undefined][step - 1],
      }),
    );
    expect(report.status).toBe('partial');
    expect(report.limitations).toEqual([
      expect.stringMatching(/^The model asked for a node command that the audit denied/),
      expect.stringMatching(/`df -h` \(not run/),
    ]);
  });

  it.each<[string, ModelScript, RegExp]>([
    ['down', () => ({ status: 503, headers: { 'retry-after': '0' } }), /not available/],
    ['slow', () => ({ fault: 'hang' }), /in time/],
    ['talking nonsense', () => 'As a language model, I like trains.', /could not be used/],
  ])("keeps the analyzers' report when the model is %s", async (how, script, why) => {
    const config = { investigation: { timeout: how === 'slow' ? '1s' : '1m' } };
    const { report } = await diagnose(script, { config });
    expect(report).toMatchObject({ status: 'partial', findings: [], model: { outcome: 'failed' } });
    expect(report.limitations).toEqual([expect.stringMatching(why)]);
    expect(report.limitations[0]).toContain('The report from code stands.');
  });

  it('stays within 8k tokens over every step, and reports in part at the limit', async () => {
    const noise = Array.from(
      { length: 190 },
      (_, n) => `INFO 订单 ${n.toString(26).replace(/\d/g, 'z').repeat(9)} ${'9'.repeat(300)}`,
    );
    const page = (offset: number): [string, object] => ['read_context_archive', { id: 'obs-2', offset }];
    const { report, requests } = await diagnose(
      scriptInvestigation({
        steps: (step) =>
          step === 1
            ? readLog
            : step === 2
              ? { why: 'Deeper.', decision: 'deep_query', topic: 'What else?' }
              : toolCallStep(page(step * 900), page(step * 901), page(step * 902), page(step * 903)),
        deep: ({ tools, raw }) =>
          tools.length === 0
            ? { text: 'Unknown. '.repeat(500) }
            : {
                toolCalls: [1, 2, 3, 4].map((n) => ({
                  name: 'read_context_archive',
                  args: { id: 'obs-2', offset: raw.length + n + (Math.floor(performance.now()) % 9000) },
                })),
              },
        findings: [modelFinding(CAUSE_LOG_LINE)],
      }),
      { recording: recorded([...noise, CAUSE_LOG_LINE].join('\n'), { summary: '订单太少 '.repeat(2000) }) },
    );
    expect(report).toMatchObject({
      status: 'partial',
      findings: [{ foundBy: 'model' }],
      limitations: [expect.stringContaining('limit of steps')],
      model: { outcome: 'partial' },
    });
    expect(report.model.steps.map(({ calls }) => calls.length)).toEqual([1, 18, 3, 3, 3, 3, 3, 3, 3, 3]);
    expect(requests.at(-2).prompt).toContain('Earlier steps, shortened');
  });

  it('stops a loop of repeated tool calls', async () => {
    const { report } = await diagnose(scriptInvestigation({ steps: () => readLog }));
    expect(report.model.steps).toHaveLength(3);
    expect(report.limitations).toEqual([expect.stringContaining('repeating')]);
  });

  it('reports on what it has before the budget is spent', async () => {
    const steps = (offset: number) => toolCallStep(['read_context_archive', { id: 'obs-1', offset }]);
    const config = { models: { budgets: { tokens_per_investigation: 10_000 } } };
    const { report } = await diagnose(scriptInvestigation({ steps }), { config });
    expect(report).toMatchObject({ model: { outcome: 'partial' }, limitations: [expect.stringContaining('budget')] });
    expect(report.model.inputTokens + report.model.outputTokens).toBeLessThanOrEqual(10_000);
  });

  it('drops invented quotes with their confidence, and resources that nobody saw', async () => {
    const invented = { source: 'logs', quote: 'FATAL: the disk is corrupted' };
    const findings = [
      modelFinding(invented.quote, { cause: 'disk' }),
      modelFinding('', { evidence: [invented, { source: 'logs', quote: CAUSE_LOG_LINE }] }),
      modelFinding(CAUSE_LOG_LINE, { resource: { kind: 'Deployment', name: 'ledger' } }),
    ];
    const { report, stdout } = await diagnose(scriptInvestigation({ steps: [readLog], findings }));
    expect(report.findings).toMatchObject([{ confidence: 0.45, evidence: [{ quote: CAUSE_LOG_LINE }] }]);
    expect(report.limitations).toEqual([expect.stringContaining('findings 2, quotes 2')]);
    expect(stdout).not.toContain('corrupted');
  });

  describe('on a cluster', () => {
    let cluster, pod;
    const live = (...args: string[]) => ({ recording: null, env: { KUBECONFIG: cluster.kubeconfig }, args });
    beforeAll(async () => {
      cluster = await startKubernetes();
      cluster.badRollout({ namespace: 'shop', name: 'web' });
      const env = [{ name: 'DB_PASSWORD', value: 'planted-9f3a' }];
      cluster.deploy({ namespace: 'shop', name: 'cart', container: { env } }, 600);
      pod = cluster.list('Pod', 'shop').find(({ metadata }) => metadata.name.startsWith('cart')).metadata.name;
      cluster.logs.set(
        `shop/${pod}`,
        'ERROR cannot reach postgres://app:planted-9f3a@db\nWARN planted-9f3a was refused\n',
      );
    });
    afterAll(() => cluster.stop());

    it('spends no tokens on a sure finding, a healthy workload, a dead gateway, or with --no-model', async () => {
      const gone = await startModelServer();
      await gone.stop();
      const config = { clusters: [{ name: 'edge', gateway: { url: gone.url, token: 'token' } }] };
      const runs = [];
      for (const options of [
        live(),
        live('deploy/cart'),
        { recording: null, config, exitCode: 1 },
        { args: ['--no-model'] },
      ])
        runs.push(await diagnose(scriptInvestigation({}), options));
      expect(runs.flatMap(({ requests }) => requests)).toEqual([]);
      expect(runs.map(({ report }) => report)).toMatchObject([
        { findings: [{ foundBy: 'code' }] },
        { status: 'completed', findings: [] },
        { status: 'partial', limitations: [expect.stringContaining('gateway')] },
        { status: 'completed', findings: [] },
      ]);
    });

    it('goes on without an MCP server that is down, and says so', async () => {
      const gone = await startModelServer();
      await gone.stop();
      const config = { mcp_servers: [{ name: 'cmdb', url: gone.url, read_only_tools: ['find_owner'] }] };
      const { report } = await diagnose(scriptInvestigation({}), { ...live('deploy/cart', '--model-only'), config });
      expect(report).toMatchObject({
        status: 'partial',
        model: { outcome: 'completed' },
        limitations: [expect.stringContaining('cmdb')],
      });
    });

    it('never sends a secret', async () => {
      const steps = [
        toolCallStep(['kubernetes_describe', { kind: 'Pod', name: pod }]),
        toolCallStep(['kubernetes_logs', { pod }], ['read_context_archive', { id: 'obs-1', search: 'redacted' }]),
        toolCallStep(['kubernetes_list', { kind: 'Secret' }]),
      ];
      const { requests } = await diagnose(scriptInvestigation({ steps }), live('deploy/cart', '--model-only'));
      expect(requests.at(-1).prompt).toMatch(/postgres:\/\/app:\[redacted/);
      expect(requests.at(-1).prompt).toMatch(/(?:value|DB_PASSWORD).{1,4}\[redacted/);
      expect(requests.map(({ raw }) => raw).join()).not.toContain('planted-9f3a');
      expect(cluster.requests.filter(({ path }) => path.includes('secrets'))).toEqual([]);
    });
  });
});
