import { parseConfig } from '@dod/config';
import { type DecisionInput, decideIncidentAction } from '@dod/policy';
import { LABELLED_ALERTS } from './labelled-alerts.ts';

const ACTIONS = { run: 'auto_resolve', consent: 'await_consent', ask: 'await_approval', person: 'escalate' };
const NOW = new Date('2027-01-05T10:00:00Z');

function decideOn(row: string[]) {
  const [name = '', environment, severity, cause, fix, autonomy, circumstances = ''] = row;
  const has = (word: string) => circumstances.split(',').includes(word);
  const type = { scaleDown: 'scale', sop: 'restart' }[fix!] ?? fix;
  const conditions = [{ field: 'name', value: name }];
  const team = {
    name: 'shop',
    namespaces: ['shop'],
    autonomy,
    enabled: !has('disabled'),
    auto_resolve_rules: has('rule')
      ? [{ name: 'trusted', conditions, action: fix === 'sop' ? 'execute_sop' : type }]
      : [],
    force_escalate_rules: has('forced') ? [{ name: 'forced', conditions }] : [],
    peak_hours: has('peak') ? [{ from: '09:00', to: '12:00' }] : [],
  };
  const features = { enable_dod_agent: !has('agentOff'), enable_auto_resolve: !has('autoResolveOff') };
  const clusters = environment === 'unknown' ? [] : [{ name: 'one', environment }];
  const config = parseConfig(JSON.stringify({ time_zone: 'UTC', teams: [team], clusters, features }));

  const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' };
  const preview = { reduces: fix === 'scaleDown', overwrittenBy: has('gitops') ? [{ by: 'argocd' }] : [] };
  const plan = { kind: fix === 'sop' ? 'sop' : 'fix', actions: [{ type, target }], previews: [preview] };
  const env = (has('labelProd') && { env: 'prod' }) || (has('labelDev') && { env: 'dev' });
  const finding = {
    cause,
    foundBy: has('model') ? 'model' : 'code',
    confidence: has('unsure') ? 0.6 : 0.9,
    outage: has('outage'),
    affects: has('wide') ? [1, 2, 3, 4] : [],
    resource: name === 'KubeNodeNotReady' ? { ...target, kind: 'Node' } : target,
  };
  const situation = {
    now: NOW,
    cluster: 'one',
    namespace: 'shop',
    routedTeam: 'shop',
    severity,
    alerts: (has('markets') ? ['sg', 'id'] : ['sg']).map((market) => ({ name, labels: { market, ...env } })),
    finding: cause === 'none' ? undefined : finding,
    plan: fix === 'none' ? undefined : has('refused') ? { refused: 'The dry run failed.' } : plan,
    fixes: { verified: has('worked') ? 3 : 0, failed: has('keepsFailing') ? 2 : has('failedOnce') ? 1 : 0 },
    failing: has('keepsFailing') ? { failed: 2, runs: 2 } : undefined,
    fellBack: has('fellBack') ? ['shop'] : [],
    holds: has('paused') ? ['Paused.'] : [],
    spent: { onTargetToday: has('spent') ? 2 : 0, lastHour: 0 },
  };
  return decideIncidentAction(config, situation as DecisionInput).decision;
}

/** A decision is right if both its action and its risk level are. */
export function measureDecisions(): { total: number; right: number; rightAction: number; misses: string[] } {
  const results = LABELLED_ALERTS.trim()
    .split('\n')
    .map((line) => {
      const row = line.split(/ +/);
      const { action, riskLevel, riskScore } = decideOn(row);
      const isRightAction = action === ACTIONS[row[7] as keyof typeof ACTIONS];
      const miss = `${row.join(' ')}: got ${action}, ${riskLevel} (${riskScore})`;
      return { isRightAction, miss: isRightAction && riskLevel === row[8] ? [] : [miss] };
    });
  const misses = results.flatMap(({ miss }) => miss);
  const rightAction = results.filter(({ isRightAction }) => isRightAction).length;
  return { total: results.length, right: results.length - misses.length, rightAction, misses };
}
