import { defaultConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { formatPlan } from '@dod/procedures';
import { expect, it } from '@jest/globals';
import { createDraftWriter } from './draft-writer.ts';

const material = {
  record: '',
  fix: 'gave it 6 pods and 512Mi, then bounced redis in data',
  workload: { kind: 'Deployment', namespace: 'shop', name: 'cart' },
};

function draft(answer: object): Promise<any> {
  const whole = { symptoms: 'Lag.', cause: 'Load.', fix: ['Scale it.'], ...answer };
  const power = { contextTokens: 8000, roomAfter: () => 6000, structured: async (schema) => schema.parse(whole) };
  const models: any = { power, session: () => ({ tokensLeft: 100_000 }) };
  const write = createDraftWriter({ config: defaultConfig(), models, redact: createRedactor('key') });
  return write(material, new AbortController().signal);
}

const scale = { action: 'scale', number: 6 };

it('keeps actions whose targets and amounts the person stated', async () => {
  const redis = { action: 'restart', target: { kind: 'sts', namespace: 'data', name: 'redis' } };
  const { actions } = await draft({
    actions: [scale, { action: 'set_resources', container: 'app', memory: '512Mi' }, redis],
  });
  expect(formatPlan({ actions }).en).toBe(
    'Scale Deployment shop/cart to 6; Set the memory limit to 512Mi for container app of Deployment shop/cart; Restart StatefulSet data/redis',
  );
});

it.each([
  { action: 'scale', number: 60 },
  { action: 'scale', number: 0 },
  { action: 'set_resources', container: 'app', memory: '2Gi' },
  { action: 'restart', target: { kind: 'Deployment', name: 'ledger' } },
  { action: 'restart', target: { kind: 'Deployment', namespace: 'billing', name: 'cart' } },
  { action: 'restart', target: { kind: 'Node', name: 'cart' } },
])('drops every action if one is %j', async (action) => {
  expect((await draft({ actions: [scale, action] })).actions).toBeUndefined();
});

it('removes secrets and unsafe commands from the prose', async () => {
  const { checks } = await draft({
    checks: ['Run `df -h`.', 'Run `rm -rf /var/lib`.', 'Try redis://:hunter2@db\n# Done'],
  });
  expect(checks[0]).toBe('Run `df -h`.');
  expect(checks.join()).not.toMatch(/rm -rf|hunter2|\n/);
});
