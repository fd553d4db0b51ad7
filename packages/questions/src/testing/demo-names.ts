// The names in the demo, which the labelled conversations speak of.
import type { KnownName } from '../resolve-place.ts';

const WORKLOADS = {
  'demo-media': ['thumbs'],
  'demo-shop': ['cart'],
  'demo-pricing': ['quotes', 'rates'],
  'demo-identity': ['login', 'tokens'],
  'demo-travel': ['booking'],
  'demo-billing': ['accounts', 'exports', 'main-db'],
  'demo-orders': ['storefront', 'checkout', 'inventory'],
  'demo-payments': ['payments'],
};
const ALERTS = ['KubePodCrashLooping', 'KubeDeploymentRolloutStuck', 'HighErrorRate', 'HighLatency', 'PaymentFailures'];

export const DEMO_NAMES: KnownName[] = [
  ...Object.entries(WORKLOADS).flatMap(([namespace, names]) => [
    { kind: 'Namespace', name: namespace },
    ...names.map((name) => ({ kind: name === 'main-db' ? 'StatefulSet' : 'Deployment', name, namespace })),
  ]),
  { kind: 'Node', name: 'lab-node' },
  ...ALERTS.map((name) => ({ kind: 'Alert', name })),
  ...['storefront', 'platform'].map((name) => ({ kind: 'Team', name })),
  { kind: 'Cluster', name: 'demo' },
];
