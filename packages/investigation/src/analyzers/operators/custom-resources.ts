import { type ClusterEvent, type CustomResource, type ObjectRef, toObjectKey } from '@dod/cluster';
import { groupBy, joinSentences, MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef } from '../../checks/workloads.ts';
import * as messages from '../../messages/operators.ts';
import { isFailingOrStuck } from '../../operators/custom-resource-health.ts';
import { getOperatorHealthRules } from '../../operators/known-operators.ts';
import {
  listManagersFailingWithWorkload,
  listScaledOrRoutedWorkloads,
  listWorkloadsAwaitingSecret,
} from '../../operators/related-workloads.ts';
import { listOperatorWrittenSecrets } from '../../operators/spec-references.ts';
import { hasFailureWording } from '../../operators/status-conventions.ts';
import type {
  Analyzer,
  ClusterSnapshot,
  CustomResourceProblem,
  Hypothesis,
  HypothesisWithoutResource,
  ResolvedReference,
} from '../../types/index.ts';

/** An operator that keeps failing tries again at least this often. */
const CURRENT_EVENT_MS = 20 * MINUTE_MS;
const REPEATED = 3;

/** What is wrong with one resource. It has a problem, a missing reference, or both. */
interface Fault {
  source: CustomResource;
  /** The resource to change: the topmost owner that does not call itself healthy. */
  blamed: CustomResource;
  depth: number;
  problem: CustomResourceProblem | undefined;
  warning: ClusterEvent | undefined;
  missing: ResolvedReference | undefined;
}

const describeCommand = ({ kind, group, name, namespace }: CustomResource): string =>
  `describe ${kind.toLowerCase()}.${group}/${name}${namespace ? ` -n ${namespace}` : ''}`;

function findFault(source: CustomResource, { custom, eventsOf, now }: ClusterSnapshot): Fault[] {
  const health = custom.healthOf(source);
  const lineage = custom.lineageOf(source);
  const isAsked = source === custom.target;
  // A Rollout's analysis runs are part of the Rollout's own finding.
  if (source.deleting || (!isAsked && (custom.isPastRun(source) || lineage.at(-1)?.owner?.kind === 'Rollout')))
    return [];
  if (health.state === 'paused' && !isAsked) return [];

  const warning = eventsOf(source)?.findLast(
    (event) => event.warning && Number(now) - Number(event.lastSeen ?? now) < CURRENT_EVENT_MS,
  );
  const isRepeating =
    health.state !== 'healthy' && warning && (warning.count ?? 1) >= REPEATED && hasFailureWording(warning);
  const isStated = isFailingOrStuck(health) || (health.state === 'paused' && health.problems.length > 0);
  const fromEvent = isRepeating
    ? { field: 'event', value: 'Warning', reason: warning.reason, message: warning.message }
    : undefined;
  const problem = isStated ? health.problems[0] : fromEvent;
  // A route keeps the status that it had when its Gateway is deleted.
  const missing = custom
    .referencesOf(source)
    .find(({ target, field }) => target === null && (health.problems.length > 0 || field === 'parentRefs'));
  if (!problem && !missing) return [];
  const healthyOwner = lineage.findIndex((one, index) => index > 0 && custom.healthOf(one).state === 'healthy');
  const chain = healthyOwner === -1 ? lineage : lineage.slice(0, healthyOwner);
  return [{ source, blamed: chain.at(-1) ?? source, depth: chain.length, problem, warning, missing }];
}

/** An owner only repeats that it waits, so the deepest object that states an error says most. */
const scoreFault = ({ problem, depth }: Fault): number =>
  (problem?.message ? 100 : 0) + (problem && !problem.isPending ? 10 : 0) + depth;

function explain(faults: [Fault, ...Fault[]], { now }: ClusterSnapshot): Omit<HypothesisWithoutResource, 'cause'> {
  const [{ source, blamed, problem, warning }] = faults;
  const evidence = [
    ...quoteEvidence(source, problem?.message ?? problem?.reason ?? problem?.value),
    ...quoteEvidence(warning, warning?.message),
  ];
  const broken = faults.find(({ missing }) => missing);
  if (broken?.missing) {
    const { field, name, clusterWideNamesake } = broken.missing;
    const rootCause = messages.referenceMissingMessage(blamed, field, broken.missing, clusterWideNamesake);
    const isEchoed = source !== blamed && problem?.message?.includes(name);
    return {
      certainty: problem ? 'confirmed' : 'strong',
      detail: name,
      rootCause:
        problem && isEchoed
          ? joinSentences(rootCause, messages.customResourceProblemMessage(source, source, problem, undefined))
          : rootCause,
      evidence: [...evidence, ...quoteEvidence(broken.source, name)],
      advice: [
        {
          action: messages.adviseCorrectReference(field, broken.missing, clusterWideNamesake),
          kubectl: describeCommand(blamed),
        },
      ],
    };
  }
  const stated = problem as CustomResourceProblem;
  // Some operators keep a condition vague on purpose, and give the error only in an event.
  const isEventFuller = warning && hasFailureWording(warning) && warning.message.length > (stated.message?.length ?? 0);
  const told = isEventFuller ? { ...stated, message: warning.message } : stated;
  const since = Math.max(Number(stated.since ?? 0), Number(source.createdAt ?? 0));
  return {
    certainty: stated.isPending || stated.field === 'event' || !told.message ? 'likely' : 'confirmed',
    detail: stated.reason,
    rootCause: messages.customResourceProblemMessage(
      blamed,
      source,
      told,
      stated.isPending && since ? Number(now) - since : undefined,
    ),
    evidence,
    advice: [{ action: messages.adviseResolveReportedError(source), kubectl: describeCommand(source) }],
  };
}

/** The resources that fail with the one that they refer to, by that one. */
function indexDependents(
  faults: Fault[],
  { custom }: ClusterSnapshot,
): Map<CustomResource, { dependent: CustomResource }[]> {
  const faultOf = new Map(faults.map((fault) => [fault.source, fault]));
  const pairs = custom.resources.flatMap((dependent) =>
    custom.referencesOf(dependent).flatMap(({ target, field }) => {
      const cause = target && faultOf.get(target);
      if (!target || target === dependent || faultOf.get(dependent)?.missing) return [];
      const [own] = custom.healthOf(dependent).problems;
      // A route is Accepted even by a Gateway that does not work, and its back ends are its own affair.
      const follows = field === 'parentRefs' ? own?.field !== 'ResolvedRefs' && (own || !cause?.problem?.part) : own;
      return follows ? { target, dependent: faultOf.get(dependent)?.blamed ?? dependent } : [];
    }),
  );
  return groupBy(pairs, ({ target }) => target);
}

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const { custom, scope, listed, candidates, graph } = snapshot;
  const faults = custom.resources.flatMap((one) => findFault(one, snapshot));
  if (faults.length === 0) return [];
  const dependents = indexDependents(faults, snapshot);
  const symptomatic = new Set(
    candidates.flatMap(({ resource }) => listManagersFailingWithWorkload(resource, snapshot)),
  );
  const byBlamed = groupBy(
    faults.sort((one, other) => scoreFault(other) - scoreFault(one)),
    ({ blamed }) => blamed,
  );

  return [...byBlamed].flatMap(([resource, own]): Hypothesis[] => {
    const secrets = listOperatorWrittenSecrets(resource);
    const ingresses = (listed('Ingress', resource.namespace) ?? []).filter(({ tlsSecrets }) =>
      tlsSecrets?.some((name) => secrets.includes(name)),
    );
    const users: ObjectRef[] = [...listWorkloadsAwaitingSecret(resource, candidates).map(getWorkloadRef), ...ingresses];
    const followers = (dependents.get(resource) ?? [])
      .map(({ dependent }) => dependent)
      .filter((one) => one !== resource);
    // What was read only because something refers to it matters only if that one suffers.
    const isInScope =
      !scope.namespace || resource.namespace === scope.namespace || own.some(({ source }) => source === custom.target);
    if (!isInScope && followers.length === 0) return [];

    const behindIngresses = (listed('Service', resource.namespace) ?? [])
      .filter(({ name }) => ingresses.some(({ routes }) => routes?.some(({ service }) => service === name)))
      .flatMap((service) => graph.serversOf(service));
    const served = [
      ...behindIngresses,
      ...[resource, ...followers].flatMap((one) => listScaledOrRoutedWorkloads(one, snapshot)),
    ];
    const autoscalers = (listed('HorizontalPodAutoscaler', resource.namespace) ?? []).filter(
      ({ owner }) => owner && toObjectKey(owner) === toObjectKey(resource),
    );
    const explanation = explain(own as [Fault, ...Fault[]], snapshot);
    const [user] = users;
    return [
      {
        ...explanation,
        ...(user && {
          rootCause: joinSentences(explanation.rootCause, messages.secretNeededMessage(secrets.join(', '), user)),
        }),
        cause: symptomatic.has(resource)
          ? 'resource-unhealthy'
          : (getOperatorHealthRules(resource).cause ?? 'operator-error'),
        resource,
        affects: [
          ...users,
          ...followers,
          ...autoscalers,
          ...own.map(({ source }) => source).filter((one) => one !== resource),
        ],
        concerns: served.map(getWorkloadRef),
      },
    ];
  });
}

/** It offers no fix: what a custom resource should say is for a person to decide. */
export const customResourceAnalyzer: Analyzer = {
  scopeKinds: ({ custom }) =>
    custom.resources.some((one) => listOperatorWrittenSecrets(one).length > 0) ? ['Ingress'] : [],
  // The events of a cluster-wide object are kept in another namespace.
  eventSources: ({ custom, scope }) =>
    custom.resources.filter(
      (one) =>
        one.namespace &&
        one.namespace === (scope.namespace ?? one.namespace) &&
        custom.healthOf(one).state !== 'healthy',
    ),
  analyze,
};
