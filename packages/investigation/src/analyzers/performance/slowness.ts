import type { Ref } from '@dod/cluster';
import { groupBy, MINUTE } from '@dod/runtime';
import type { Analyzer, Hypothesis, Scene } from '../../analyzer.ts';
import { isGateway } from '../../graph/roles.ts';
import { specOf } from '../../graph/settings.ts';
import { elapsed } from '../../signs/health.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/performance.ts';
import { badLink, isOfLink } from './bad-link.ts';
import { callMapOf, likelihoods, withCallers } from './localise.ts';
import { disturbed, quoteAll, ratioOf, type Symptom, symptomOf, worstOf } from './symptoms.ts';

/** How much likelier than another slow service each is to be the origin, before the graph is considered. */
const ODDS = {
  saturated: 30,
  busy: 5,
  busyCaller: 0.3,
  resending: 3,
  node: 0.3,
  tailOnly: 0.4,
  gateway: 0.2,
  silent: 0.1,
};
const CLEAR_RISE = 2;
const SLOW_ON_NODE = 2;
const STARTING_MS = 5 * MINUTE;

const symptomsOf = (ref: Ref, kind: Symptom['kind'], { alertsAbout }: Scene): Symptom[] =>
  alertsAbout(ref)
    .flatMap(symptomOf)
    .filter((one) => one.kind === kind);

const riseOf = (symptoms: Symptom[]): number | undefined => {
  const worst = worstOf(symptoms);
  return worst && ratioOf(worst);
};

const isThrottling = ({ alert }: Symptom): boolean => /throttl/i.test(alert.lines.join());

/** A rise in CPU from little to a little more is not saturation, and nor is the effort of starting. */
function saturationOf({ resource, ailing }: Patient, scene: Scene): Symptom[] {
  if (ailing.some(({ createdAt }) => (elapsed(createdAt, scene.now) ?? STARTING_MS) < STARTING_MS)) return [];
  return symptomsOf(resource, 'cpu', scene).filter(
    (one) => isThrottling(one) || (riseOf([one]) ?? CLEAR_RISE) >= CLEAR_RISE,
  );
}

/** A busy program is throttled now and then, and its use varies. Both at once are a far surer sign than either. */
const hasBothSigns = (patient: Patient, scene: Scene): boolean =>
  new Set(saturationOf(patient, scene).map(isThrottling)).size > 1;

/** The origin is slowed most in proportion, since its callers add time of their own, and by more than those it calls. */
function severityOf(latency: Symptom[]): number {
  const worst = worstOf(latency);
  return worst ? ratioOf(worst) * Math.cbrt(Math.max(worst.after - worst.before, 1)) : 1;
}

function cpuSaturated(patient: Patient, scene: Scene, disturbs: Ref[]): Hypothesis {
  const { resource } = patient;
  const saturation = saturationOf(patient, scene);
  const latency = symptomsOf(resource, 'latency', scene);
  const containers = specOf(patient)?.spec.containers.filter(({ role }) => role === 'main') ?? [];
  const container = containers.find(({ name }) => name === saturation[0]?.alert.labels.container) ?? containers[0];
  return {
    cause: 'cpu-saturated',
    resource,
    confidence: disturbs.length > 1 || latency.length > 0 || hasBothSigns(patient, scene) ? 0.85 : 0.6,
    rootCause: words.saturated(container?.name ?? resource.name, container?.limits?.cpu, saturation[0]?.line ?? ''),
    evidence: quoteAll([...saturation, ...latency]),
    advice: [words.relieveCpu(resource)],
    disturbs,
  };
}

function localise(scene: Scene): Hypothesis[] {
  const map = callMapOf(scene);
  const latencyOf = ({ resource }: Patient): Symptom[] => symptomsOf(resource, 'latency', scene);
  const slow = new Set(map.services.filter((one) => latencyOf(one).length > 0));
  const saturated = map.services.filter((one) => saturationOf(one, scene).length > 0);
  if (slow.size === 0) return saturated.map((one) => cpuSaturated(one, scene, []));

  const likelihood = likelihoods(map, slow, (one) => scene.graph.servicesOf(one).length > 0);
  const hasMedian = (one: Patient): boolean =>
    latencyOf(one).some(({ figures }) => figures.some(({ isTail }) => !isTail));
  const worst = Math.max(...[...slow].map((one) => severityOf(latencyOf(one))));
  const oddsOf = (one: Patient): number =>
    (slow.has(one) ? Math.sqrt(severityOf(latencyOf(one)) / worst) : ODDS.silent) *
    (!hasMedian(one) && [...slow].some(hasMedian) ? ODDS.tailOnly : 1) *
    (isGateway(one) ? ODDS.gateway : 1) *
    // More packets for no more requests are packets sent again.
    ((riseOf(symptomsOf(one.resource, 'packets', scene)) ?? 0) > 1 ? ODDS.resending : 1);

  function oddsOfSaturation(one: Patient): number {
    if (hasBothSigns(one, scene)) return ODDS.saturated * Math.max(oddsOf(one), 0.5);
    const isOutdone = slow.has(one) && severityOf(latencyOf(one)) < worst;
    return (isOutdone ? ODDS.busyCaller : ODDS.busy) * Math.max(oddsOf(one), ODDS.silent);
  }

  const called = [...slow].flatMap(({ resource }) =>
    scene.graph.dependenciesOf(resource).flatMap(({ servers }) => servers),
  );
  const onNodes = groupBy(
    map.services.flatMap((patient) =>
      [...new Set(patient.pods.map(({ node }) => node))].map((node) => ({ node, patient })),
    ),
    ({ node }) => node,
  );
  const [best] = [
    ...saturated.map((one) => ({
      score: likelihood([one], false) + Math.log(oddsOfSaturation(one)),
      explain: () => [cpuSaturated(one, scene, disturbed(scene))],
    })),
    ...[...new Set([...slow, ...called])].map((one) => ({
      score: likelihood([one], true) + Math.log(oddsOf(one)),
      explain: () => delayed(one),
    })),
    ...[...onNodes].flatMap(([node, placed]) => {
      const residents = placed.map(({ patient }) => patient);
      const victims = residents.filter((one) => slow.has(one));
      if (!node || onNodes.size < 2 || victims.length < SLOW_ON_NODE) return [];
      return [
        {
          score: likelihood(residents, true) + Math.log((ODDS.node * victims.length) / residents.length),
          explain: () => nodeDelayed(node, victims),
        },
      ];
    }),
  ].sort((one, other) => other.score - one.score);

  function delayed(origin: Patient): Hypothesis[] {
    const latency = latencyOf(origin);
    const callers = [...withCallers([origin], map)].filter((one) => one !== origin && slow.has(one));
    const isMeasured = (riseOf(latency) ?? 0) >= CLEAR_RISE;
    // One alert with no figures says only what the person who reads it already knows.
    if (!isMeasured && callers.length === 0) return [];
    const { resource } = origin;
    return [
      {
        cause: 'network-delay',
        resource,
        confidence: isMeasured && slow.size > 1 ? 0.7 : 0.5,
        // Pods that are failing explain slowness better than the network does.
        ...(origin.ailing.length > 0 && { fallback: true as const }),
        rootCause: words.delayed(
          resource.name,
          worstOf(latency),
          callers.map((one) => one.resource.name),
        ),
        evidence: quoteAll([...latency, ...callers.flatMap(latencyOf)]),
        advice: [words.traceDelay(resource)],
        disturbs: disturbed(scene).filter((ref) => !scene.suspectOf(ref)),
      },
    ];
  }

  function nodeDelayed(name: string, victims: Patient[]): Hypothesis[] {
    const resource = { kind: 'Node', name };
    return [
      {
        cause: 'node-network-delay',
        resource,
        confidence: 0.7,
        rootCause: words.nodeDelayed(
          name,
          victims.map((one) => one.resource.name),
        ),
        evidence: quoteAll(victims.flatMap(latencyOf)),
        advice: words.checkNode(resource),
        disturbs: disturbed(scene).filter((ref) => !scene.suspectOf(ref)),
      },
    ];
  }

  return best?.explain() ?? [];
}

/** Alerts about speed, traced to the service or the node where the slowness begins. */
export const slowness: Analyzer = {
  surveys: ({ alerts }) => (alerts.flatMap(symptomOf).some(isOfLink) ? ['Node'] : []),
  analyze(scene) {
    if (scene.alerts.length === 0) return [];
    const link = badLink(scene);
    const others = localise(scene);
    return [...link, ...others.filter(({ cause }) => cause === 'cpu-saturated' || !link[0]?.disturbs?.length)];
  },
};
