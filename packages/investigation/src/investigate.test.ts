import { describe, expect, it } from '@jest/globals';
import { renderReportForTerminal } from './render/terminal.ts';
import { ago, crashing, createSource, deployment, object, runInvestigation, running } from './testing/builders.ts';
import { reportSchema as schema } from './types/report.ts';

const broken = deployment([{ pods: [crashing()], pod: { labels: { app: 'basket' } } }]);
const about = (kind, name, pod?) => ({ scope: { namespace: 'shop', target: { kind, name, pod } } });

describe('an investigation', () => {
  const selector = [{ key: 'app', operator: 'In', values: ['basket'] }];
  const source = createSource([
    ...broken,
    object('Deployment', 'web', { desired: 1, ready: 1 }),
    object('Service', 'front', { selector }),
    object('HorizontalPodAutoscaler', 'scaler', { target: { kind: 'Deployment', name: 'cart' } }),
    object('Node', 'worker-1', {
      namespace: undefined,
      addresses: ['10.0.0.7'],
      conditions: [{ type: 'Ready', status: 'Unknown' }],
    }),
  ]);

  it.each([
    [about('Workload', 'guess', 'cart-1-0'), 'abnormal', ['cart']],
    [about('Workload', 'cart', 'cart-long-gone'), 'abnormal', ['cart']],
    [about('Service', 'front'), 'abnormal', ['cart']],
    [about('HorizontalPodAutoscaler', 'scaler'), 'abnormal', ['cart']],
    [about('Node', '10.0.0.7'), 'abnormal', ['worker-1']],
    [about('Deployment', 'web'), 'healthy', []],
    [about('Deployment', 'deleted'), 'absent', []],
  ])('keeps to its target (%#)', async (request, condition, names) => {
    const investigation = await runInvestigation(source, request);
    expect(investigation.condition).toBe(condition);
    expect(investigation.report.findings.map(({ resource }) => resource.name)).toEqual(names);
  });

  it('reports what has arrived when time runs out', async () => {
    const budget = new AbortController();
    const log = () => new Promise(() => budget.abort());
    const { report } = await runInvestigation({ ...source, log }, { budget: budget.signal });
    expect(report).toMatchObject({ status: 'partial', findings: [{ cause: 'app-error' }] });
    expect(report.limitations[0]).toContain('time ran out');
  });

  it('rules out only what it could see', async () => {
    const unready = (pod) => createSource(deployment([{ pods: [running({ ready: false })], pod }]));
    const { report } = await runInvestigation(unready({}));
    expect(report.findings).toMatchObject([{ cause: 'unknown' }]);
    expect(report.context.ruledOut).toContain('An image that cannot be pulled');
    expect((await runInvestigation(unready({ statuses: undefined }))).report.context.ruledOut).toEqual([]);
  });

  it('forgets a failed Job once a later run has succeeded', async () => {
    const owner = { kind: 'CronJob', namespace: 'shop', name: 'backup' };
    const job = (type, age) =>
      object('Job', `backup-${age}`, { owner, createdAt: ago(age), conditions: [{ type, status: 'True' }] });
    const findings = async (...jobs) =>
      (await runInvestigation(createSource([object('CronJob', 'backup'), ...jobs]))).report.findings;
    expect(await findings(job('Failed', 60), job('Complete', 5))).toEqual([]);
    expect(await findings(job('Complete', 60), job('Failed', 5))).toMatchObject([{ resource: owner }]);
  });

  it('writes Chinese, keeps to the schema, and prints no control character from a log', async () => {
    const log = `panic: \x1b]0;title\x07\u202e\b${'x'.repeat(5000)}`;
    const { report, observations } = await runInvestigation(createSource(broken, { log }), { language: 'zh-CN' });
    const [{ rootCause, evidence }] = schema.parse(report).findings;
    expect(rootCause).toMatch(/^容器 api 崩溃/);
    expect(observations[evidence[0].source]).toContain(evidence[0].quote);
    expect(renderReportForTerminal(report, 'zh-CN').join('')).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});
