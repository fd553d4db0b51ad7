// The incidents of the demo, with their alerts. Those listed here were planted in a real cluster, and recorded.
import { fileURLToPath } from 'node:url';
import { translate } from '../language.ts';
import { METRIC_SCENARIOS } from './metric-scenarios.ts';
import type { DemoScenario } from './scenario-type.ts';

/** The build copies this folder to the same place beside the bundle. */
export const getScenarioFilePath = (name: string): string =>
  fileURLToPath(new URL(`scenarios/${name}`, import.meta.url));

const REPLICAS_MISMATCH = {
  KubeDeploymentReplicasMismatch: translate(
    'Deployment has not matched the expected number of replicas.',
    'Deployment 的副本数未达到预期。',
  ),
};
const CRASHING = { KubePodCrashLooping: translate('Pod is crash looping.', 'Pod 反复崩溃。'), ...REPLICAS_MISMATCH };
const ERRORS = { HighErrorRate: translate('More than 5% of requests fail.', '超过 5% 的请求失败。') };

export const DEMO_SCENARIOS: DemoScenario[] = [
  {
    recording: 'memory-limit-lowered',
    namespace: 'demo-media',
    deployment: 'thumbs',
    severity: 'critical',
    alerts: CRASHING,
  },
  {
    recording: 'tag-absent-in-rollout',
    namespace: 'demo-shop',
    deployment: 'cart',
    severity: 'warning',
    alerts: {
      KubeDeploymentRolloutStuck: translate('Deployment rollout is not progressing.', 'Deployment 的发布停滞。'),
    },
  },
  {
    recording: 'backend-scaled-to-zero',
    namespace: 'demo-pricing',
    deployment: 'quotes',
    severity: 'warning',
    alerts: ERRORS,
  },
  {
    recording: 'chain-from-crashing-client-to-absent-image',
    namespace: 'demo-identity',
    deployment: 'login',
    severity: 'warning',
    alerts: CRASHING,
  },
  {
    recording: 'java-root-cause-under-loud-errors',
    namespace: 'demo-travel',
    deployment: 'booking',
    severity: 'warning',
    alerts: CRASHING,
  },
  {
    recording: 'postgres-is-full-for-two-clients',
    namespace: 'demo-billing',
    deployment: 'accounts',
    severity: 'warning',
    alerts: ERRORS,
  },
  ...METRIC_SCENARIOS,
];

/** The scenario's alerts, as Alertmanager posts them. */
export function buildAlertmanagerPayload(
  { namespace, deployment, severity, alerts }: DemoScenario,
  startsAt: Date,
  endsAt?: Date,
): object {
  return {
    version: '4',
    alerts: Object.entries(alerts).map(([alertname, summary]) => ({
      status: endsAt ? 'resolved' : 'firing',
      labels: { alertname, severity, cluster: 'demo', namespace, deployment },
      annotations: { summary },
      startsAt,
      endsAt,
    })),
  };
}
