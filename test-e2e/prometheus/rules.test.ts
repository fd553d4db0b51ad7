// The alerting rules for dod-agent itself, as promtool evaluates them.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createMetrics } from '@dod/telemetry';
import { afterAll, expect, it } from '@jest/globals';
import { parse, stringify } from 'yaml';

const RULES = fileURLToPath(new URL('../../deploy/helm/dod-agent/files/rules.yaml', import.meta.url));
const rules: { alert: string; expr: string }[] = parse(readFileSync(RULES, 'utf8')).groups[0].rules;
const folder = mkdtempSync(join(tmpdir(), 'dod-rules-'));
afterAll(() => rmSync(folder, { recursive: true }));

function promtool(...args: string[]) {
  const { error, status, stdout, stderr } = spawnSync('promtool', args, { encoding: 'utf8' });
  if (error) throw new Error('promtool is not installed. On Debian: apt-get install prometheus');
  return status === 0 ? 'passed' : stdout + stderr;
}

/** A sample a minute, for an hour. */
const ALWAYS = '1x60';
type Series = Record<string, string>;

function copy(component: string, instance = 'a', { up = ALWAYS, ready = ALWAYS } = {}): Series {
  const labels = `{job="dod-agent", component="${component}", instance="${component}-${instance}"}`;
  return { [`up${labels}`]: up, [`dod_agent_ready${labels}`]: ready };
}

const FINE = copy('console');
const [FALLS, GOES] = ['1x40 0x20', '1x40 stale'];
const undeliverable = 'dod_agent_deliveries_total{kind="page", status="undeliverable"}';
const calls = (result: string) => `dod_agent_llm_calls_total{model="m", result="${result}"}`;

const CASES: [what: string, firing: string | undefined, series: Series][] = [
  ['no target', 'DodAgentMissing', { other: ALWAYS }],
  ['one of two copies down', undefined, { ...copy('ingest'), ...copy('ingest', 'b', { up: FALLS, ready: GOES }) }],
  ['a pod replaced', undefined, { ...copy('ingest'), ...copy('ingest', 'b', { up: GOES, ready: GOES }) }],
  ['ingest down', 'DodAgentPagingDown', { ...FINE, ...copy('ingest', 'a', { up: FALLS, ready: GOES }) }],
  ['correlate without its database', 'DodAgentPagingDown', copy('correlate', 'a', { ready: FALLS })],
  ['the notifier without pods', 'DodAgentPagingDown', { ...FINE, ...copy('notifier', 'a', { up: GOES, ready: GOES }) }],
  ['dod up down', 'DodAgentPagingDown', { 'up{job="dod-agent"}': FALLS }],
  ['the executor down', 'DodAgentServiceDown', copy('executor', 'a', { up: FALLS, ready: GOES })],
  ['a page that waits', 'DodAgentPagesStuck', { ...FINE, 'dod_agent_deliveries_owed{kind="page"}': '0x50 1x10' }],
  ['a card that waits', undefined, { ...FINE, 'dod_agent_deliveries_owed{kind="card"}': ALWAYS }],
  ['the first lost page', 'DodAgentPageUndeliverable', { ...FINE, [undeliverable]: '_x55 1x5' }],
  ['another lost page', 'DodAgentPageUndeliverable', { ...FINE, [undeliverable]: '1x55 2x5' }],
  ['a page lost long ago', undefined, { ...FINE, [undeliverable]: ALWAYS }],
  ['a dead letter', 'DodAgentDeadLetters', { ...FINE, 'dod_agent_dead_letters_total{subject="s"}': '_x55 1x5' }],
  [
    'a rejected alert',
    'DodAgentAlertsRejected',
    { ...FINE, 'dod_agent_alerts_rejected_total{source="s"}': '1x55 2x5' },
  ],
  ['a failing model', 'DodAgentModelFailing', { ...FINE, [calls('ok')]: '0+1x60', [calls('timeout')]: '0+3x60' }],
  ['a model that mostly works', undefined, { ...FINE, [calls('ok')]: '0+3x60', [calls('timeout')]: '0+1x60' }],
  ['a crash loop', 'DodAgentRestarting', { ...FINE, 'process_start_time_seconds{job="dod-agent"}': '1x50 2+1x10' }],
];

it('are valid, and each has a case that fires it', () => {
  expect(promtool('check', 'rules', RULES)).toBe('passed');
  expect(new Set(CASES.flatMap(([, firing]) => firing ?? []))).toEqual(new Set(rules.map(({ alert }) => alert)));
});

it('name only metrics that dod-agent exports', () => {
  const { registry } = createMetrics({ process: true });
  const named = rules.flatMap(({ expr }) => expr.match(/\b(?:dod_agent|process)_\w+/g) ?? []);
  expect(registry.getMetricsAsArray().map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

it.each(CASES)('fire the expected alerts for %s', (_what, firing, series) => {
  const test = {
    interval: '1m',
    input_series: Object.entries(series).map(([name, values]) => ({ series: name, values })),
    promql_expr_test: [
      {
        expr: 'group by (alertname) (ALERTS{alertstate="firing", dod_agent="self"})',
        eval_time: '59m',
        exp_samples: firing ? [{ labels: `{alertname="${firing}"}`, value: 1 }] : [],
      },
    ],
  };
  const file = join(folder, 'test.yaml');
  writeFileSync(file, stringify({ rule_files: [RULES], tests: [test] }));
  expect(promtool('test', 'rules', file)).toBe('passed');
});
