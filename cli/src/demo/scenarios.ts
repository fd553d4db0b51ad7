// The incidents of the demo: faults that were planted in a real cluster and recorded, with the alerts that each raises.
import { fileURLToPath } from 'node:url';

/** The build copies this folder to the same place beside the bundle. */
export const scenarioFilePath = (name: string): string => fileURLToPath(new URL(`scenarios/${name}`, import.meta.url));

export interface Scenario {
  recording: string;
  namespace: string;
  /** The workload that the alerts are about, which is not always the one at fault. */
  deployment: string;
  severity: 'critical' | 'warning';
  /** Each summary, by the name of its alert. */
  alerts: Record<string, string>;
}

const REPLICAS_MISMATCH = {
  KubeDeploymentReplicasMismatch: 'Deployment has not matched the expected number of replicas.',
};
const CRASHING = { KubePodCrashLooping: 'Pod is crash looping.', ...REPLICAS_MISMATCH };
const ERRORS = { HighErrorRate: 'More than 5% of requests fail.' };

export const SCENARIOS: Scenario[] = [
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
    alerts: { KubeDeploymentRolloutStuck: 'Deployment rollout is not progressing.' },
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
];

/** The scenario's alerts, as Alertmanager posts them. */
export function buildAlertWebhook(
  { namespace, deployment, severity, alerts }: Scenario,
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
