import { type ConfigMapOrSecretRef, type Container, findContainer, type Pod } from '@dod/cluster';
import type { Text } from '@dod/runtime';
import {
  isConfigReference,
  listConfigReferences,
  listEnvConfigReferences,
  listVolumeConfigReferences,
  usesConfigMaps,
} from '../../checks/config-references.ts';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import { isWaitingForSandbox } from '../../checks/pod-sandbox.ts';
import { formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  HypothesisWithoutResource,
  StatusMessage,
} from '../../types/index.ts';
import { analyzeEachExaminedPod, hasContainerStates, listContainerEvents } from '../analyze-each.ts';

/** Something that keeps a pod or one container from starting. */
interface StartBlocker {
  who: Text;
  /** What it needs, any of which could be missing. */
  needs: ConfigMapOrSecretRef[];
  /** What the kubelet says of it, the latest first. */
  reported: StatusMessage[];
  /** Undefined for the pod's volumes. */
  spec?: Container | undefined;
}

const CONFIG_ERROR = 'CreateContainerConfigError';

const kindOf = (word: string): ConfigMapOrSecretRef['kind'] => (/secret/i.test(word) ? 'Secret' : 'ConfigMap');

/** The ConfigMap, Secret or key that the kubelet says is not there. */
export function parseMissingConfig(message: string, { spec }: Pod): ConfigMapOrSecretRef | undefined {
  const [, kind, name] = /\b(configmap|secret)s? "([^"]+)" not found/.exec(message) ?? [];
  if (kind && name) return { kind: kindOf(kind), name };

  const [, key, holder, holderName] =
    /couldn't find key (\S+) in (ConfigMap|Secret) [^/\s]+\/(\S+)/i.exec(message) ?? [];
  if (holder && holderName) return { kind: kindOf(holder), name: holderName, key };

  const [, volume, mounted, item] =
    /volume "([^"]+)" : .{0,20}references non-existent (config|secret) key: (\S+)/.exec(message) ?? [];
  if (!volume || !mounted) return undefined;
  const source = spec?.volumes?.find((one) => one.name === volume)?.from.find((one) => one.kind === kindOf(mounted));
  return { kind: kindOf(mounted), name: source?.name ?? volume, key: item };
}

function listBlockers(pod: Pod, snapshot: ClusterSnapshot): StartBlocker[] {
  const extended = (events: ReturnType<ClusterSnapshot['eventsOf']>, reason: string): StartBlocker['reported'] =>
    (events ?? []).flatMap((from) => (from.reason === reason ? { from, message: from.message } : [])).reverse();
  if (isWaitingForSandbox(pod, snapshot)) {
    return [
      {
        who: messages.formatPodName(pod.name),
        needs: listVolumeConfigReferences(pod.spec),
        reported: extended(snapshot.eventsOf(pod), 'FailedMount'),
      },
    ];
  }
  return (pod.statuses ?? []).flatMap(({ name, state }) => {
    if (state?.is !== 'waiting' || state.reason !== CONFIG_ERROR) return [];
    const spec = findContainer(pod.spec, name);
    const { message } = state;
    const reported = message ? [{ from: pod, message }] : extended(listContainerEvents(snapshot, pod, name), 'Failed');
    return [
      { who: formatContainerName(name, spec?.role), needs: spec ? listEnvConfigReferences(spec) : [], reported, spec },
    ];
  });
}

/** Undefined where that cannot be told, as for any Secret. */
function configExists(
  { kind, name, key }: ConfigMapOrSecretRef,
  pod: Pod,
  snapshot: ClusterSnapshot,
): boolean | undefined {
  const all = kind === 'ConfigMap' ? snapshot.listed(kind, pod.namespace) : undefined;
  const found = all?.find((one) => one.name === name);
  return all && (found ? key === undefined || found.keys?.includes(key) : false);
}

/** Without a kubelet message, guesses a ConfigMap that is not listed, or else a Secret that no ready pod uses. */
function inferMissingConfig(
  { needs, spec }: StartBlocker,
  pod: Pod,
  snapshot: ClusterSnapshot,
): ConfigMapOrSecretRef | undefined {
  // Unlike a container's error, a wait for volumes may be an ordinary start.
  const isStuck = pod.node && !snapshot.eventsOf(pod)?.length && isPodUnreadyTooLong(pod, snapshot.now);
  if (!spec && !isStuck) return undefined;
  const absent = needs.find((one) => configExists(one, pod, snapshot) === false);
  if (absent)
    return configExists({ ...absent, key: undefined }, pod, snapshot) ? absent : { ...absent, key: undefined };
  const inUse = (snapshot.listed('Pod', pod.namespace) ?? [])
    .filter(({ ready }) => ready)
    .flatMap((one) => listConfigReferences(one.spec));
  const secrets = needs.filter(({ kind }) => kind === 'Secret');
  return secrets.find(({ name }) => !inUse.some((one) => one.name === name)) ?? secrets[0];
}

function explainBlocker(
  obstacle: StartBlocker,
  pod: Pod,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const { who, reported, spec } = obstacle;
  const statement = reported.find(({ message }) => parseMissingConfig(message, pod));
  const missing = statement
    ? parseMissingConfig(statement.message, pod)
    : reported.length === 0 && inferMissingConfig(obstacle, pod, snapshot);
  // It may have been put right, with the kubelet yet to try again.
  if (!missing || configExists(missing, pod, snapshot)) return undefined;
  const { kind, name, key } = missing;
  const keys = kind === 'ConfigMap' ? snapshot.listed(kind, pod.namespace)?.find((one) => one.name === name)?.keys : [];
  const variable = spec?.env?.find(
    ({ from }) => isConfigReference(from) && from.name === name && (!key || from.key === key),
  );
  const isGuess = !statement && kind === 'Secret';
  return {
    cause: kind === 'Secret' ? 'secret-missing' : 'config-missing',
    certainty: statement ? 'confirmed' : !spec ? 'possible' : isGuess ? 'strong' : 'confirmed',
    rootCause: isGuess
      ? messages.configUnreadableMessage(who, missing)
      : messages.configMissingMessage(who, missing, keys, variable?.name),
    evidence: statement
      ? quoteEvidence(statement.from, statement.message)
      : quoteEvidence(pod, spec && CONFIG_ERROR, name),
    advice: [{ action: messages.adviseCreateConfig(missing, pod.namespace ?? '') }],
  };
}

const explain = (pod: Pod, _: CandidateWorkload, snapshot: ClusterSnapshot): HypothesisWithoutResource | undefined =>
  listBlockers(pod, snapshot)
    .map((obstacle) => explainBlocker(obstacle, pod, snapshot))
    .find(Boolean);

/** It offers no fix: only a person knows what the missing value should be, and no restart brings it back. */
export const configMissingAnalyzer: Analyzer = {
  candidateKinds: ({ unhealthy }) =>
    unhealthy.some((pod) => pod.phase === 'Pending' && usesConfigMaps(pod.spec)) ? ['ConfigMap'] : [],
  analyze: analyzeEachExaminedPod(explain),
  rulesOut: {
    what: messages.MISSING_CONFIG_FAULT_LABEL,
    when: (snapshot) =>
      hasContainerStates(snapshot) &&
      snapshot.candidates.every(({ unhealthy }) => unhealthy.every((pod) => snapshot.eventsOf(pod))),
  },
};
