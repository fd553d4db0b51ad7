import { type ConfigReference, type Container, containerNamed, type Observed, type Pod } from '@dod/cluster';
import { type Analyzer, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { type Explanation, eachExaminedPod, eventsOfContainer, knowsContainers } from '../../containers.ts';
import { isOverdue } from '../../signs/health.ts';
import { environmentOf, isConfig, needsOf, usesConfigMaps, volumesOf } from '../../signs/references.ts';
import { awaitsSandbox } from '../../signs/sandbox.ts';
import * as words from '../../words/config-missing.ts';
import { container, type Text } from '../../words/text.ts';

/** Something that keeps a pod or one container from starting. */
interface Obstacle {
  who: Text;
  /** What it needs, any of which could be missing. */
  needs: ConfigReference[];
  /** What the kubelet says of it, the latest first. */
  said: { from: Observed; message: string }[];
  /** Undefined for the pod's volumes. */
  spec?: Container | undefined;
}

const CONFIG_ERROR = 'CreateContainerConfigError';

const kindOf = (word: string): ConfigReference['kind'] => (/secret/i.test(word) ? 'Secret' : 'ConfigMap');

/** The ConfigMap, Secret or key that the kubelet says is not there. */
export function missingIn(message: string, { spec }: Pod): ConfigReference | undefined {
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

function obstaclesOf(pod: Pod, scene: Scene): Obstacle[] {
  const told = (events: ReturnType<Scene['eventsOf']>, reason: string): Obstacle['said'] =>
    (events ?? []).flatMap((from) => (from.reason === reason ? { from, message: from.message } : [])).reverse();
  if (awaitsSandbox(pod, scene)) {
    return [{ who: words.pod(pod.name), needs: volumesOf(pod.spec), said: told(scene.eventsOf(pod), 'FailedMount') }];
  }
  return (pod.statuses ?? []).flatMap(({ name, state }) => {
    if (state?.is !== 'waiting' || state.reason !== CONFIG_ERROR) return [];
    const spec = containerNamed(pod.spec, name);
    const { message } = state;
    const said = message ? [{ from: pod, message }] : told(eventsOfContainer(scene, pod, name), 'Failed');
    return [{ who: container(name, spec?.role), needs: spec ? environmentOf(spec) : [], said, spec }];
  });
}

/** Undefined where that cannot be told, as for any Secret. */
function isThere({ kind, name, key }: ConfigReference, pod: Pod, scene: Scene): boolean | undefined {
  const all = kind === 'ConfigMap' ? scene.listed(kind, pod.namespace) : undefined;
  const found = all?.find((one) => one.name === name);
  return all && (found ? key === undefined || found.keys?.includes(key) : false);
}

/** With no word from the kubelet: a ConfigMap that is not listed, or else a Secret that no ready pod vouches for. */
function deduce({ needs, spec }: Obstacle, pod: Pod, scene: Scene): ConfigReference | undefined {
  // Unlike a container's error, a wait for volumes may be an ordinary start.
  const isStuck = pod.node && !scene.eventsOf(pod)?.length && isOverdue(pod, scene.now);
  if (!spec && !isStuck) return undefined;
  const absent = needs.find((one) => isThere(one, pod, scene) === false);
  if (absent) return isThere({ ...absent, key: undefined }, pod, scene) ? absent : { ...absent, key: undefined };
  const inUse = (scene.listed('Pod', pod.namespace) ?? [])
    .filter(({ ready }) => ready)
    .flatMap((one) => needsOf(one.spec));
  const secrets = needs.filter(({ kind }) => kind === 'Secret');
  return secrets.find(({ name }) => !inUse.some((one) => one.name === name)) ?? secrets[0];
}

function explainObstacle(obstacle: Obstacle, pod: Pod, scene: Scene): Explanation | undefined {
  const { who, said, spec } = obstacle;
  const statement = said.find(({ message }) => missingIn(message, pod));
  const missing = statement ? missingIn(statement.message, pod) : said.length === 0 && deduce(obstacle, pod, scene);
  // It may have been put right, with the kubelet yet to try again.
  if (!missing || isThere(missing, pod, scene)) return undefined;
  const { kind, name, key } = missing;
  const keys = kind === 'ConfigMap' ? scene.listed(kind, pod.namespace)?.find((one) => one.name === name)?.keys : [];
  const variable = spec?.env?.find(({ from }) => isConfig(from) && from.name === name && (!key || from.key === key));
  const isGuess = !statement && kind === 'Secret';
  return {
    cause: kind === 'Secret' ? 'secret-missing' : 'config-missing',
    confidence: statement ? 0.95 : !spec ? 0.5 : isGuess ? 0.8 : 0.9,
    rootCause: isGuess ? words.unreadable(who, missing) : words.rootCause(who, missing, keys, variable?.name),
    evidence: statement ? quote(statement.from, statement.message) : quote(pod, spec && CONFIG_ERROR, name),
    advice: [{ action: words.advice(missing, pod.namespace ?? '') }],
  };
}

const explain = (pod: Pod, _: Suspect, scene: Scene): Explanation | undefined =>
  obstaclesOf(pod, scene)
    .map((obstacle) => explainObstacle(obstacle, pod, scene))
    .find(Boolean);

/** It offers no fix: only a person knows what the missing value should be, and no restart brings it back. */
export const configMissing: Analyzer = {
  reads: ({ ailing }) =>
    ailing.some((pod) => pod.phase === 'Pending' && usesConfigMaps(pod.spec)) ? ['ConfigMap'] : [],
  analyze: eachExaminedPod(explain),
  rulesOut: {
    what: words.RULED_OUT,
    when: (scene) =>
      knowsContainers(scene) && scene.suspects.every(({ ailing }) => ailing.every((pod) => scene.eventsOf(pod))),
  },
};
