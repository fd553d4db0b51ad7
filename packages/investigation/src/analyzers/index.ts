import type { Analyzer } from '../types/index.ts';
import { admissionDeniedAnalyzer } from './admission/denied.ts';
import { podQuotaAnalyzer } from './admission/pod-quota.ts';
import { missingServiceAccountAnalyzer } from './admission/service-account.ts';
import { serviceQuotaAnalyzer } from './admission/service-quota.ts';
import { controllerWarningsAnalyzer } from './controller-warnings.ts';
import { databaseRejectionAnalyzer } from './dependencies/database-rejection.ts';
import { dnsAnalyzer } from './dependencies/dns.ts';
import { loopbackAddressAnalyzer } from './dependencies/loopback-address.ts';
import { rejectedCredentialsAnalyzer } from './dependencies/rejected-credentials.ts';
import { workloadLacksSecretAnalyzer } from './dependencies/unreferenced-secret.ts';
import { wrongAddressAnalyzer } from './dependencies/wrong-address.ts';
import { wrongPortAnalyzer } from './dependencies/wrong-port.ts';
import { dependencyReleaseAnalyzer } from './logs/dependency-release.ts';
import { loggedErrorsAnalyzer } from './logs/logged-errors.ts';
import { cpuThrottlingAnalyzer } from './metrics/cpu-throttling.ts';
import { metricFindingsAnalyzer } from './metrics/metric-findings.ts';
import { volumeFillingAnalyzer } from './metrics/volume-filling.ts';
import { schedulerDownAnalyzer } from './nodes/scheduler-down.ts';
import { staleKubeProxyAnalyzer } from './nodes/stale-kube-proxy.ts';
import { unhealthyNodeAnalyzer } from './nodes/unhealthy-node.ts';
import { argoRolloutAnalyzer } from './operators/argo-rollout.ts';
import { customResourceAnalyzer } from './operators/custom-resources.ts';
import { failingRequestsAnalyzer } from './performance/failing-requests.ts';
import { latencyAnalyzer } from './performance/latency.ts';
import { probeAnalyzer } from './probes/probe-analyzer.ts';
import { ingressAnalyzer } from './routing/ingress.ts';
import { misdirectedGatewayRouteAnalyzer } from './routing/misdirected-gateway-route.ts';
import { networkPolicyAnalyzer } from './routing/network-policy.ts';
import { servicePortAnalyzer } from './routing/service-port.ts';
import { serviceSelectorAnalyzer } from './routing/service-selector.ts';
import { autoscalerAnalyzer } from './running/autoscaler-blocked.ts';
import { crashLoopAnalyzer } from './running/crash-loop.ts';
import { disruptionBudgetAnalyzer } from './running/disruption-blocked.ts';
import { evictionAnalyzer } from './running/evicted.ts';
import { jobFailedAnalyzer } from './running/job-failed.ts';
import { jobSidecarAnalyzer } from './running/job-sidecar.ts';
import { oomKilledAnalyzer } from './running/oom-killed.ts';
import { portConflictAnalyzer } from './running/port-conflict.ts';
import { rolloutStuckAnalyzer } from './running/rollout-stuck.ts';
import { scaledToZeroAnalyzer } from './running/scaled-to-zero.ts';
import { unreportedOomAnalyzer } from './running/unreported-oom.ts';
import { neverScheduledAnalyzer } from './scheduling/never-scheduled.ts';
import { unschedulableAnalyzer } from './scheduling/unschedulable.ts';
import { configMissingAnalyzer } from './start-up/config-missing.ts';
import { imagePullAnalyzer } from './start-up/image-pull.ts';
import { initStuckAnalyzer } from './start-up/init-stuck.ts';
import { missingSubPathAnalyzer } from './start-up/missing-sub-path.ts';
import { postStartHookAnalyzer } from './start-up/post-start-hook-failed.ts';
import { sandboxFailedAnalyzer } from './start-up/sandbox-failed.ts';
import { containerStartFailedAnalyzer } from './start-up/start-failed.ts';
import { claimUnavailableAnalyzer } from './storage/claim-unavailable.ts';
import { mountFailedAnalyzer } from './storage/mount-failed.ts';
import { volumeFullOrDeniedAnalyzer } from './storage/volume-full-or-denied.ts';
import { finalizerStuckAnalyzer } from './terminating/finalizer-stuck.ts';
import { preStopHookAnalyzer } from './terminating/prestop-stuck.ts';
import { unexplainedFaultAnalyzer } from './unexplained-fault.ts';

/** Where neither the evidence nor the catalog of causes decides between two hypotheses, the earlier analyzer's wins. */
export const ANALYZERS: Analyzer[] = [
  unhealthyNodeAnalyzer,
  schedulerDownAnalyzer,
  staleKubeProxyAnalyzer,
  missingServiceAccountAnalyzer,
  podQuotaAnalyzer,
  serviceQuotaAnalyzer,
  admissionDeniedAnalyzer,
  claimUnavailableAnalyzer,
  missingSubPathAnalyzer,
  mountFailedAnalyzer,
  volumeFullOrDeniedAnalyzer,
  unschedulableAnalyzer,
  neverScheduledAnalyzer,
  oomKilledAnalyzer,
  imagePullAnalyzer,
  configMissingAnalyzer,
  containerStartFailedAnalyzer,
  unreportedOomAnalyzer,
  sandboxFailedAnalyzer,
  postStartHookAnalyzer,
  portConflictAnalyzer,
  probeAnalyzer,
  evictionAnalyzer,
  jobFailedAnalyzer,
  jobSidecarAnalyzer,
  crashLoopAnalyzer,
  scaledToZeroAnalyzer,
  finalizerStuckAnalyzer,
  preStopHookAnalyzer,
  autoscalerAnalyzer,
  disruptionBudgetAnalyzer,
  misdirectedGatewayRouteAnalyzer,
  serviceSelectorAnalyzer,
  servicePortAnalyzer,
  ingressAnalyzer,
  controllerWarningsAnalyzer,
  networkPolicyAnalyzer,
  workloadLacksSecretAnalyzer,
  dnsAnalyzer,
  wrongAddressAnalyzer,
  loopbackAddressAnalyzer,
  wrongPortAnalyzer,
  rejectedCredentialsAnalyzer,
  databaseRejectionAnalyzer,
  latencyAnalyzer,
  loggedErrorsAnalyzer,
  dependencyReleaseAnalyzer,
  failingRequestsAnalyzer,
  cpuThrottlingAnalyzer,
  volumeFillingAnalyzer,
  customResourceAnalyzer,
  argoRolloutAnalyzer,
  initStuckAnalyzer,
  rolloutStuckAnalyzer,
  unexplainedFaultAnalyzer,
  metricFindingsAnalyzer,
];
