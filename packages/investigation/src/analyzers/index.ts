import type { Analyzer } from '../analyzer.ts';
import { admissionDenied } from './admission/denied.ts';
import { quotaOnPods } from './admission/quota.ts';
import { quotaOnServices } from './admission/quota-services.ts';
import { serviceAccountMissing } from './admission/service-account.ts';
import { dependencyAddress } from './dependencies/address.ts';
import { dependencyCredentials } from './dependencies/credentials.ts';
import { databaseRefusal } from './dependencies/database.ts';
import { dependencyDns } from './dependencies/dns.ts';
import { dependencyLoopback } from './dependencies/loopback.ts';
import { dependencyPort } from './dependencies/port.ts';
import { unboundSecret } from './dependencies/unbound-secret.ts';
import { throttled } from './metrics/throttled.ts';
import { volumeFilling } from './metrics/volume-filling.ts';
import { schedulerDown } from './nodes/scheduler-down.ts';
import { sickNode } from './nodes/sick-node.ts';
import { failingRequests } from './performance/failing-requests.ts';
import { slowness } from './performance/slowness.ts';
import { probes } from './probes/probes.ts';
import { ingressBroken } from './routing/ingress.ts';
import { networkPolicy } from './routing/network-policy.ts';
import { routeMisdirected } from './routing/route-misdirected.ts';
import { servicePort } from './routing/service-port.ts';
import { serviceSelector } from './routing/service-selector.ts';
import { autoscalerBlocked } from './running/autoscaler-blocked.ts';
import { crashLoop } from './running/crash-loop.ts';
import { disruptionBlocked } from './running/disruption-blocked.ts';
import { evicted } from './running/evicted.ts';
import { jobFailed } from './running/job-failed.ts';
import { oomKilled } from './running/oom-killed.ts';
import { outOfMemory } from './running/out-of-memory.ts';
import { portConflict } from './running/port-conflict.ts';
import { rolloutStuck } from './running/rollout-stuck.ts';
import { scaledToZero } from './running/scaled-to-zero.ts';
import { neverScheduled } from './scheduling/never-scheduled.ts';
import { unschedulable } from './scheduling/unschedulable.ts';
import { configMissing } from './start-up/config-missing.ts';
import { hookFailed } from './start-up/hook-failed.ts';
import { imagePull } from './start-up/image-pull.ts';
import { initStuck } from './start-up/init-stuck.ts';
import { sandboxFailed } from './start-up/sandbox-failed.ts';
import { startFailed } from './start-up/start-failed.ts';
import { subPathMissing } from './start-up/sub-path.ts';
import { claims } from './storage/claims.ts';
import { mountFailed } from './storage/mount-failed.ts';
import { volumeErrors } from './storage/volume-errors.ts';
import { finalizerStuck } from './terminating/finalizer-stuck.ts';
import { prestopStuck } from './terminating/prestop-stuck.ts';
import { unexplained } from './unexplained.ts';

/** Of two equally sure hypotheses about one resource, the earlier analyzer's wins. */
export const ANALYZERS: Analyzer[] = [
  sickNode,
  schedulerDown,
  serviceAccountMissing,
  quotaOnPods,
  quotaOnServices,
  admissionDenied,
  claims,
  subPathMissing,
  mountFailed,
  volumeErrors,
  unschedulable,
  neverScheduled,
  oomKilled,
  imagePull,
  configMissing,
  startFailed,
  outOfMemory,
  sandboxFailed,
  hookFailed,
  portConflict,
  probes,
  evicted,
  jobFailed,
  crashLoop,
  scaledToZero,
  finalizerStuck,
  prestopStuck,
  autoscalerBlocked,
  disruptionBlocked,
  routeMisdirected,
  serviceSelector,
  servicePort,
  ingressBroken,
  networkPolicy,
  unboundSecret,
  dependencyDns,
  dependencyAddress,
  dependencyLoopback,
  dependencyPort,
  dependencyCredentials,
  databaseRefusal,
  slowness,
  failingRequests,
  throttled,
  volumeFilling,
  initStuck,
  rolloutStuck,
  unexplained,
];
