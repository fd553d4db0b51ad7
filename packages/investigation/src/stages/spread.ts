// Follows a fault along the dependency graph, to the workloads whose trouble it explains.
import { keyOf, type Ref } from '@dod/cluster';
import type { Hypothesis, Scene } from '../analyzer.ts';
import type { Dependency } from '../graph/graph.ts';
import { isDown } from '../signs/abnormal.ts';
import { failsToReach } from '../signs/troubles.ts';
import type { Patient } from './patients.ts';

/** Causes that say how a workload fails, and leave open why. */
const GENERIC = new Set([
  'app-error',
  'liveness-failing',
  'readiness-failing',
  'startup-probe-failing',
  'rollout-stuck',
  'job-failed',
  'network-delay',
]);
const LAST_LINES = 10;

export const isGeneric = ({ cause, fallback }: Hypothesis): boolean => Boolean(fallback) || GENERIC.has(cause);

const isOut = (patient: Patient): boolean => isDown(patient) || patient.workload?.desired === 0;

/** The client's log blames this dependency, or blames one that it does not name. */
function complainsOf({ client, service, servers }: Dependency, scene: Scene): boolean {
  const isNamed = scene
    .troublesOf(client)
    .some((trouble) =>
      trouble.host
        ? scene.graph.resolve(trouble.host, client.resource.namespace) === service
        : failsToReach(trouble) && servers.every(isOut),
    );
  const waitsFor = (line: string): boolean =>
    /wait|retry|not (?:ready|up)|等待/i.test(line) && line.split(/[^\w-]+/).includes(service.name);
  return (
    isNamed ||
    (client.ailing.length > 0 && scene.heardFrom(client).some(({ lines }) => lines.slice(-LAST_LINES).some(waitsFor)))
  );
}

/** All that a hypothesis affects. `best` holds each resource's own best hypothesis. */
export function spread(root: Hypothesis, best: Map<string, Hypothesis>, scene: Scene): Ref[] {
  const { graph, scope, asked, suspectOf } = scene;
  const hasOwnFault = (ref: Ref): boolean => {
    const own = best.get(keyOf(ref));
    return own !== undefined && !isGeneric(own);
  };
  const affected = [...(root.affects ?? []), ...(root.disturbs ?? []).filter((ref) => !hasOwnFault(ref))];
  const cut = new Set((root.cutsOff ?? []).map(keyOf));

  function isExplained(dependency: Dependency, isCut: boolean, isDirect: boolean): boolean {
    const { resource } = dependency.client;
    const own = best.get(keyOf(resource));
    if (complainsOf(dependency, scene)) return true;
    if (!isCut) return false;
    // A crash, or a fault that came with the client's own rollout, is its own unless its log says otherwise.
    if (own) return own.cause !== 'app-error' && !suspectOf(resource)?.rollout?.blamed;
    return (
      isDirect || scene.alertsAbout(resource).length > 0 || Boolean(scope.target && asked.includes(dependency.client))
    );
  }

  const origins = [root.resource, ...(root.affects ?? []), ...(root.cutsOff ?? [])];
  const reached = new Map(origins.map((ref) => [keyOf(ref), { ref, isDirect: true }]));
  for (const [key, { ref, isDirect }] of reached) {
    for (const dependency of graph.dependentsOf(ref)) {
      const { resource } = dependency.client;
      if (reached.has(keyOf(resource)) || hasOwnFault(resource)) continue;
      const isCut = cut.has(key) || (ref.kind !== 'Service' && dependency.servers.every(isOut));
      const explained = isExplained(dependency, isCut, isDirect);
      if (explained) affected.push(resource);
      if (!explained && (!isCut || best.has(keyOf(resource)))) continue;
      reached.set(keyOf(resource), { ref: resource, isDirect: false });
      cut.add(keyOf(resource));
    }
  }
  return affected;
}
