import type { Hypothesis, Scene } from '../../analyzer.ts';
import { nodeOf } from '../../signs/alerts.ts';
import * as words from '../../words/performance.ts';
import { callMapOf, withCallers } from './localise.ts';
import { disturbed, quoteAll, type Symptom, symptomOf, worstOf } from './symptoms.ts';

export const isOfLink = ({ kind, alert }: Symptom): boolean =>
  kind === 'loss' || (kind === 'latency' && /network|\brtt\b|round.?trip|\bping|网络/i.test(alert.lines.join()));

/** The node's own alert names it. Of several, the worst is the origin, and the others are resending to it. */
export function badLink(scene: Scene): Hypothesis[] {
  const ofWorkloads = new Set(scene.neighbours.flatMap(({ resource }) => scene.alertsAbout(resource)));
  const [link] = scene.alerts
    .filter((alert) => !ofWorkloads.has(alert) && nodeOf(alert))
    .flatMap(symptomOf)
    .filter(isOfLink)
    .sort(
      (one, other) =>
        Number(other.kind === 'loss') - Number(one.kind === 'loss') ||
        (worstOf([other])?.after ?? 0) - (worstOf([one])?.after ?? 0),
    );
  const named = link && nodeOf(link.alert);
  if (!link || !named) return [];
  const name =
    scene.listed('Node', undefined)?.find(({ addresses }) => addresses?.includes(named.name))?.name ?? named.name;
  const resource = { kind: 'Node', name };
  const exposed = withCallers(
    scene.neighbours.filter(({ pods }) => pods.some(({ node }) => node === name)),
    callMapOf(scene),
  );
  const disturbs = disturbed(scene).filter((ref) => [...exposed].some((one) => one.resource === ref));
  if (disturbs.length === 0 && exposed.size === 0 && scene.nodes.every((one) => one.name !== name)) return [];
  return [
    {
      cause: link.kind === 'loss' ? 'node-packet-loss' : 'node-network-delay',
      resource,
      confidence: 0.85,
      rootCause: (link.kind === 'loss' ? words.losesPackets : words.slowLink)(name, link.line),
      evidence: quoteAll([link]),
      advice: words.checkNode(resource),
      disturbs,
    },
  ];
}
