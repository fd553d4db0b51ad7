import {
  type AlertSymptom,
  findLargestRise,
  listDegradedWorkloads,
  parseAlertSymptoms,
  quoteSymptoms,
} from '../../checks/alert-symptoms.ts';
import { findAlertNode } from '../../checks/alert-targets.ts';
import * as messages from '../../messages/performance.ts';
import type { ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { buildServiceCallMap, includeTransitiveCallers } from './call-map.ts';

export const isNetworkSymptom = ({ kind, alert }: AlertSymptom): boolean =>
  kind === 'loss' || (kind === 'latency' && /network|\brtt\b|round.?trip|\bping|网络/i.test(alert.lines.join()));

/** The node's own alert names it. Of several, the worst is the origin, and the others are resending to it. */
export function explainNodeNetwork(snapshot: ClusterSnapshot): Hypothesis[] {
  const ofWorkloads = new Set(snapshot.allWorkloads.flatMap(({ resource }) => snapshot.alertsAbout(resource)));
  const [link] = snapshot.alerts
    .filter((alert) => !ofWorkloads.has(alert) && findAlertNode(alert))
    .flatMap(parseAlertSymptoms)
    .filter(isNetworkSymptom)
    .sort(
      (one, other) =>
        Number(other.kind === 'loss') - Number(one.kind === 'loss') ||
        (findLargestRise([other])?.after ?? 0) - (findLargestRise([one])?.after ?? 0),
    );
  const named = link && findAlertNode(link.alert);
  if (!link || !named) return [];
  const name =
    snapshot.listed('Node', undefined)?.find(({ addresses }) => addresses?.includes(named.name))?.name ?? named.name;
  const resource = { kind: 'Node', name };
  const exposed = includeTransitiveCallers(
    snapshot.allWorkloads.filter(({ pods }) => pods.some(({ node }) => node === name)),
    buildServiceCallMap(snapshot),
  );
  const mayAffect = listDegradedWorkloads(snapshot).filter((ref) => [...exposed].some((one) => one.resource === ref));
  if (exposed.size === 0 && snapshot.nodes.every((one) => one.name !== name)) return [];
  return [
    {
      cause: link.kind === 'loss' ? 'node-packet-loss' : 'node-network-delay',
      resource,
      certainty: 'strong',
      rootCause: (link.kind === 'loss' ? messages.nodeLosesPacketsMessage : messages.nodeLinkSlowMessage)(
        name,
        link.line,
      ),
      evidence: quoteSymptoms([link]),
      advice: messages.adviseCheckNodeNetwork(resource),
      mayAffect,
    },
  ];
}
