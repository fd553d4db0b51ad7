import { keyOf, type Pod, type PodSpec } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { type Analyzer, type Hypothesis, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { type Explanation, eachSuspect } from '../../containers.ts';
import { argumentsFor, blameWorkload, ofField } from '../../remedies.ts';
import { isOverdue } from '../../signs/health.ts';
import { fitsSelector, hostPortsOf, isControlPlane, repellingTaints, shortages } from '../../signs/node-fit.ts';
import { hungriest, writtenAmount } from '../../signs/requests.ts';
import * as words from '../../words/scheduling.ts';
import type { Text } from '../../words/text.ts';
import { type Obstacle, obstacleOf } from './obstacle.ts';
import { isUnplaced, refusalOf } from './refusal.ts';

interface Account extends Pick<Explanation, 'cause' | 'advice' | 'fix'> {
  why: Text;
  /** The fields of a pod template whose change can bring it about. */
  fields: RegExp;
}

function shortage({ resource = '', nodes }: Obstacle, spec: PodSpec): Account {
  const container = hungriest(spec, resource);
  const amount = container && writtenAmount(container, 'requests', resource);
  const [largest] = nodes
    .flatMap(({ allocatable }) => allocatable?.[resource] ?? [])
    .sort((one, other) => parseQuantity(other) - parseQuantity(one));
  return {
    cause: `insufficient-${resource === 'cpu' || resource === 'memory' ? resource : 'resource'}`,
    why: words.shortage(resource, container && amount ? { container: container.name, amount } : undefined, largest),
    advice: [{ action: words.makeRoom(resource), kubectl: 'describe nodes' }],
    fields:
      { cpu: /^(?:requests|limits)\.cpu/, memory: /^(?:requests|limits)\.memory/ }[resource] ??
      /^(?:requests|limits)\./,
  };
}

function cordon({ nodes }: Obstacle, spec: PodSpec): Account {
  const account = { cause: 'node-cordoned', why: words.cordoned(nodes), fields: /^(?:nodeSelector|affinity)/ };
  const [node] = nodes;
  if (!node) return { ...account, advice: [{ action: words.UNCORDON, kubectl: 'get nodes' }] };
  // Several cordons are someone's maintenance, and which one to undo is theirs to say.
  const isSoleObstacle = nodes.length === 1 && !isControlPlane(node) && shortages(spec, node).length === 0;
  return {
    ...account,
    advice: [{ action: words.UNCORDON, kubectl: `uncordon ${node.name}`, risk: words.UNCORDON_RISK }],
    fix: isSoleObstacle ? [{ type: 'uncordon', target: { kind: 'Node', name: node.name } }] : [],
  };
}

/** Claims and sick nodes have analyzers of their own. */
function accountOf(obstacle: Obstacle, pod: Pod): Account | undefined {
  const { nodes } = obstacle;
  const spec = pod.spec ?? { containers: [] };
  const showSpec = `get ${argumentsFor(pod)} -o yaml`;
  const showLabels = 'get nodes --show-labels';
  const account = (cause: string, why: Text, fields: RegExp, action: Text, kubectl: string): Account => ({
    cause,
    why,
    fields,
    advice: [{ action, kubectl }],
  });

  switch (obstacle.is) {
    case 'resource':
      return shortage(obstacle, spec);
    case 'cordon':
      return cordon(obstacle, spec);
    case 'selector': {
      const all = Object.entries(spec.nodeSelector ?? {});
      const unmet = all.filter(
        ([key, value]) => !nodes.some((node) => fitsSelector({ ...spec, nodeSelector: { [key]: value } }, node)),
      );
      const why = words.selector(unmet.length > 0 ? unmet : all);
      return account('node-selector', why, /^nodeSelector/, words.MATCH_LABELS, showLabels);
    }
    case 'affinity':
      return account('node-affinity', words.affinity(spec.nodeAffinity), /^affinity/, words.MATCH_LABELS, showSpec);
    case 'volume-zone':
      return account(
        'node-affinity',
        words.VOLUME_ELSEWHERE,
        /^(?:affinity|nodeSelector)/,
        words.REACH_VOLUME,
        'describe pv',
      );
    case 'taint': {
      const why = words.tainted(
        nodes,
        nodes.flatMap((node) => repellingTaints(spec, node)),
      );
      return account(
        'taint-untolerated',
        why,
        /^(?:tolerations|nodeSelector|affinity)/,
        words.TOLERATE,
        'describe nodes',
      );
    }
    case 'port':
      return account(
        'host-port-taken',
        words.portTaken(hostPortsOf(spec)),
        /^(?:ports|hostNetwork)/,
        words.FREE_PORT,
        'get pods -A -o wide',
      );
    case 'spread':
      return account('topology-spread', words.spread(spec.spread), /^topologySpread/, words.RELAX, showLabels);
    case 'anti-affinity':
      return account('pod-anti-affinity', words.antiAffinity(spec.podAntiAffinity), /^affinity/, words.RELAX, showSpec);
    case 'pod-affinity':
      return account('pod-affinity', words.podAffinity(spec.podAffinity), /^affinity/, words.RELAX, showSpec);
    default:
      return undefined;
  }
}

/** Room is on its way: a node is being added, or an old pod is leaving. */
function mayYetFit(pod: Pod, { members }: Suspect, scene: Scene): boolean {
  if (isOverdue(pod, scene.now)) return false;
  return Boolean(
    scene.eventsOf(pod)?.some(({ reason }) => reason === 'TriggeredScaleUp' || reason === 'Nominated') ||
      scene.listed('Pod', pod.namespace)?.some((other) => other.deleting && members.has(keyOf(other))),
  );
}

function explain(suspect: Suspect, scene: Scene): Hypothesis[] {
  // The newest pod has the spec that is wanted now.
  const pod = suspect.ailing.find(isUnplaced);
  const obstacle = pod && !mayYetFit(pod, suspect, scene) ? obstacleOf(pod, scene) : undefined;
  const account = pod && obstacle && accountOf(obstacle, pod);
  if (!account) return [];

  const { why, fields, ...rest } = account;
  const refusal = refusalOf(pod, scene);
  const explanation = {
    ...rest,
    confidence: obstacle.confidence,
    rootCause: words.unschedulable(why, obstacle.said),
    evidence: refusal ? quote(refusal.from, refusal.message) : quote(pod, pod.phase),
  };
  return [blameWorkload(explanation, suspect, scene, ofField(fields))];
}

/** The scheduler has found no node for a pod. */
export const unschedulable: Analyzer = {
  reads: ({ ailing }) => (ailing.some(isUnplaced) ? ['Node'] : []),
  analyze: eachSuspect(explain),
};
