// Scores the built command on the fault suite. docs/reference/fault-suite.md describes the method.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { errorMessage } from '@dod/runtime';
import { FAULT_CASES, type FaultCase } from '../faults/index.ts';
import { forEachFault, type Lab, startLab, withFault } from '../faults/inject.ts';
import { recordNamespace } from '../faults/record.ts';
import { findMismatch, type Mismatch } from '../faults/score.ts';
import { runDod } from '../harness/dod-command.ts';

const { values: options, positionals: filters } = parseArgs({
  options: { lab: { type: 'boolean' }, record: { type: 'boolean' }, config: { type: 'string' } },
  allowPositionals: true,
});

interface Result {
  miss: Mismatch | undefined;
  ms: number;
  tokens: number;
}

// Code decides nearly every case, so a model is scored with code's findings withheld. The file may name any variable.
const withModel = options.config && {
  args: ['--config', resolve(process.env.INIT_CWD ?? '.', options.config), '--model-only'],
  env: process.env as Record<string, string>,
};

async function diagnose(one: FaultCase, args: string[], env: Record<string, string> = {}): Promise<Result> {
  const start = performance.now();
  const model = withModel || { args: [], env: {} };
  const { code, stdout, stderr } = await runDod(['diagnose', '-n', one.namespace, '--json', ...args, ...model.args], {
    env: { ...model.env, ...env },
  });
  if (code !== 0) throw new Error(stderr.trim());
  const ms = performance.now() - start;
  const report = JSON.parse(stdout);
  const { outcome, inputTokens = 0, outputTokens = 0 } = report.model ?? {};
  // With no answer there is no finding, which would pass for the right answer about a healthy namespace.
  if (outcome === 'failed') throw new Error(report.limitations[0]);
  return { ms, miss: findMismatch(one, report), tokens: inputTokens + outputTokens };
}

async function diagnoseLive(lab: Lab, one: FaultCase, scratch: string): Promise<Result> {
  const file = options.record ? one.recording : join(scratch, one.name);
  const needsRecording = one.alerts ?? one.nodes;
  if (options.record || needsRecording) await recordNamespace(lab.api, one, file);
  return needsRecording ? diagnose(one, ['--from', file]) : diagnose(one, [], { KUBECONFIG: lab.kubeconfig });
}

const results = new Map<FaultCase, Result>();

async function score(one: FaultCase, attempt: () => Promise<Result>): Promise<void> {
  try {
    const result = await attempt();
    results.set(one, result);
    if (result.miss) console.log(`MISS ${one.family}/${one.name} (${result.miss.on}): ${result.miss.detail}`);
  } catch (error) {
    console.log(`NOT SCORED ${one.family}/${one.name}: ${errorMessage(error)}`);
  }
}

function summary(cases: FaultCase[]) {
  const scored = cases.flatMap((one) => results.get(one) ?? []);
  const passing = (...tests: Mismatch['on'][]) => scored.filter(({ miss }) => !miss || !tests.includes(miss.on)).length;
  const times = scored.map(({ ms }) => Math.round(ms)).sort((a, b) => a - b);
  const faults = cases.some(({ finds }) => finds);
  return {
    cases: cases.length,
    ...(faults && {
      cause: passing('cause'),
      '+ resource': passing('cause', 'resource'),
      '+ signature': passing('cause', 'resource', 'signature'),
    }),
    right: scored.filter(({ miss }) => !miss).length,
    ...(withModel && { tokens: scored.reduce((sum, { tokens }) => sum + tokens, 0) }),
    'median ms': times[times.length >> 1],
  };
}

const chosen = FAULT_CASES.filter(
  ({ family, name }) => filters.length === 0 || filters.some((part) => `${family}/${name}`.includes(part)),
);
if (chosen.length === 0) throw new Error(`No FAMILY/NAME holds ${filters.join(' or ')}.`);
if (options.record && !options.lab) throw new Error('--record needs --lab.');

if (options.lab) {
  const lab = startLab();
  const scratch = mkdtempSync(join(tmpdir(), 'dod-faults-'));
  await forEachFault(chosen, (one) => score(one, () => withFault(lab, one, () => diagnoseLive(lab, one, scratch))));
  rmSync(scratch, { recursive: true });
} else {
  for (const one of chosen) await score(one, () => diagnose(one, ['--from', one.recording]));
}

const families = [...new Set(chosen.map(({ family }) => family))];
console.table({
  ...Object.fromEntries(families.map((name) => [name, summary(chosen.filter(({ family }) => family === name))])),
  'all faults': summary(chosen.filter(({ finds }) => finds)),
});
process.exitCode = summary(chosen).right === chosen.length ? 0 : 1;
