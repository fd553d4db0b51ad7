// Where an operator departs from the conventions. A kind that is not here is still read and judged.
import type { CustomResource } from '@dod/cluster';
import type { Cause } from '../causes/catalog.ts';
import type { CustomResourceProblem } from '../types/index.ts';
import { getStringField, getTimeField, toJsonObjectList } from './json-fields.ts';

export interface OperatorHealthRules {
  /** The cause to report in place of `operator-error`. */
  cause?: Cause;
  /** Further types of condition that should be True, and that should not. */
  good?: string[];
  bad?: string[];
  /** Reasons that sound like a failure, but are an ordinary step. */
  pendingReasons?: string[];
  /** Problems that no condition or phase states. */
  findProblems?(this: void, resource: CustomResource, now: Date): CustomResourceProblem[];
  /** Workloads rely on it without naming it, so it is read in every diagnosis of one. */
  servesWorkloads?: true;
}

function findCertificateProblems({ status }: CustomResource, now: Date): CustomResourceProblem[] {
  const issuing = toJsonObjectList(status.conditions).find(({ type }) => type === 'Issuing');
  const said = { reason: getStringField(issuing, 'reason'), message: getStringField(issuing, 'message') };
  const fromField = (field: string): CustomResourceProblem => ({
    field,
    value: getStringField(status, field) ?? '',
    ...said,
  });
  // Ready stays True while a renewal fails.
  if (status.lastFailureTime) return [fromField('lastFailureTime')];
  if (Number(getTimeField(status, 'notAfter')) < Number(now)) return [{ ...fromField('notAfter'), reason: 'Expired' }];
  const since = getTimeField(issuing, 'lastTransitionTime');
  return issuing?.status === 'True' ? [{ field: 'Issuing', value: 'True', ...said, since, isPending: true }] : [];
}

/** A route that no controller has taken up has no status at all. */
const findUnclaimedRoute = ({ spec, status }: CustomResource): CustomResourceProblem[] =>
  spec.parentRefs && !status.parents ? [{ field: 'status.parents', value: '[]', isPending: true }] : [];

/** A pending challenge gives the answer that it got as its reason. */
function findFailingChallenge({ status }: CustomResource): CustomResourceProblem[] {
  const message = getStringField(status, 'reason');
  return status.state === 'pending' && message
    ? [{ field: 'state', value: 'pending', message, isPending: !/wrong status code|no such host/.test(message) }]
    : [];
}

const ROUTE: OperatorHealthRules = { cause: 'route-rejected', findProblems: findUnclaimedRoute, servesWorkloads: true };

const KNOWN_OPERATORS: Record<string, OperatorHealthRules> = {
  'Certificate.cert-manager.io': {
    cause: 'certificate-failing',
    pendingReasons: ['DoesNotExist'],
    findProblems: findCertificateProblems,
    servesWorkloads: true,
  },
  'Challenge.acme.cert-manager.io': { findProblems: findFailingChallenge },
  'ExternalSecret.external-secrets.io': { cause: 'secret-sync-failed', servesWorkloads: true },
  'Gateway.gateway.networking.k8s.io': { bad: ['OverlappingTLSConfig'] },
  'HTTPRoute.gateway.networking.k8s.io': ROUTE,
  'GRPCRoute.gateway.networking.k8s.io': ROUTE,
  'Application.argoproj.io': { cause: 'sync-failed' },
  'Kustomization.kustomize.toolkit.fluxcd.io': { cause: 'sync-failed' },
  'HelmRelease.helm.toolkit.fluxcd.io': { cause: 'sync-failed', bad: ['Remediated', 'Drifted'] },
  'ScaledObject.keda.sh': { cause: 'autoscaler-blocked', bad: ['Fallback'], servesWorkloads: true },
  'Cluster.postgresql.cnpg.io': { good: ['ContinuousArchiving', 'LastBackupSucceeded'] },
};

export const getOperatorHealthRules = ({ kind, group }: { kind: string; group: string }): OperatorHealthRules =>
  KNOWN_OPERATORS[`${kind}.${group}`] ?? {};

/** Scanners and network plug-ins keep one of these for every pod, and none says why a workload fails. */
export const isNoisyCustomKind = ({ kind, group }: { kind: string; group: string }): boolean =>
  /Report$|^Cilium(?:Endpoint|Identity)|^PrometheusRule$/.test(kind) ||
  /(?:projectcalico\.org|kubescape\.io)$/.test(group);
