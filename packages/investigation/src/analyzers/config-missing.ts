import type { ConfigReference, Observed, Pod } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene, type Suspect } from '../analyzer.ts';
import { knowsContainers } from '../containers.ts';
import * as words from '../words/config-missing.ts';
import { container, type Text } from '../words/text.ts';

interface Complaint {
  from: Observed;
  message: string;
  who: Text;
}

const kindOf = (word: string): ConfigReference['kind'] => (/secret/i.test(word) ? 'Secret' : 'ConfigMap');

/** The ConfigMap, Secret or key that the kubelet says is not there. */
export function missingIn(message: string, { spec }: Pod): ConfigReference | undefined {
  const [, kind, name] = /\b(configmap|secret)s? "([^"]+)" not found/.exec(message) ?? [];
  if (kind && name) return { kind: kindOf(kind), name };

  const [, key, holder, holderName] =
    /couldn't find key (\S+) in (ConfigMap|Secret) [^/\s]+\/(\S+)/.exec(message) ?? [];
  if (holder && holderName) return { kind: kindOf(holder), name: holderName, key };

  const [, volume, mounted, item] =
    /volume "([^"]+)" : .{0,20}references non-existent (config|secret) key: (\S+)/.exec(message) ?? [];
  if (!volume || !mounted) return undefined;
  const source = spec?.volumes?.find((one) => one.name === volume)?.from.find((one) => one.kind === kindOf(mounted));
  return { kind: kindOf(mounted), name: source?.name ?? volume, key: item };
}

function statusComplaints(pod: Pod): Complaint[] {
  return (pod.statuses ?? []).flatMap(({ name, state }) => {
    if (state?.is !== 'waiting' || state.reason !== 'CreateContainerConfigError' || !state.message) return [];
    const role = pod.spec?.containers.find((one) => one.name === name)?.role;
    return [{ from: pod, message: state.message, who: container(name, role) }];
  });
}

/** A volume that cannot be mounted shows only in events, which outlive the trouble. */
function mountComplaints(pod: Pod, scene: Scene): Complaint[] {
  const events = scene.eventsOf(pod) ?? [];
  const hasMovedOn =
    pod.phase !== 'Pending' ||
    pod.statuses?.some(({ state }) => state && state.is !== 'waiting') ||
    events.some(({ reason }) => reason === 'Pulling' || reason === 'Pulled');
  return events
    .filter(({ reason }) => !hasMovedOn && reason === 'FailedMount')
    .map((event) => ({ from: event, message: event.message, who: words.pod(pod.name) }))
    .reverse();
}

function explain(scene: Scene, { resource }: Suspect, pod: Pod, { from, message, who }: Complaint): Hypothesis[] {
  const missing = missingIn(message, pod);
  if (!missing) return [];
  const { kind, name, key } = missing;
  const present =
    kind === 'ConfigMap' ? scene.listed(kind, pod.namespace)?.find((one) => one.name === name) : undefined;
  // It has been put right, and the kubelet has yet to try again.
  if (present && (key === undefined || present.keys?.includes(key))) return [];
  return [
    {
      cause: kind === 'Secret' ? 'secret-missing' : 'config-missing',
      resource,
      confidence: 0.95,
      rootCause: words.rootCause(who, missing, present?.keys),
      evidence: quote(from, message),
      advice: [{ action: words.advice(missing, pod.namespace ?? '') }],
    },
  ];
}

/** It offers no fix: only a person knows what the missing value should be, and no restart brings it back. */
export const configMissing: Analyzer = {
  reads: ({ ailing }) => (ailing.some((pod) => pod.phase === 'Pending' && usesConfigMap(pod)) ? ['ConfigMap'] : []),
  analyze: (scene) =>
    scene.suspects.flatMap((suspect) =>
      suspect.examined.flatMap((pod) =>
        [...statusComplaints(pod), ...mountComplaints(pod, scene)].flatMap((one) => explain(scene, suspect, pod, one)),
      ),
    ),
  rulesOut: {
    what: words.RULED_OUT,
    when: (scene) =>
      knowsContainers(scene) && scene.suspects.every(({ ailing }) => ailing.every((pod) => scene.eventsOf(pod))),
  },
};

function usesConfigMap({ spec }: Pod): boolean {
  const references = [
    ...(spec?.volumes ?? []).flatMap(({ from }) => from),
    ...(spec?.containers ?? []).flatMap(({ env = [], envFrom = [] }) => [...envFrom, ...env.map(({ from }) => from)]),
  ];
  // Every pod mounts the cluster's own certificate.
  return references.some((one) => one?.kind === 'ConfigMap' && one.name !== 'kube-root-ca.crt');
}
