import { isNamespaceName, isObjectName } from '@dod/cluster';
import { ownCluster, type PeerConfig } from '@dod/config';
import { type peerInquiry, peerInvestigation } from '@dod/events';
import type { Investigation } from '@dod/investigation';
import { redactPairs } from '@dod/observations';
import { Refusal, SECOND } from '@dod/runtime';
import type * as z from 'zod';
import { BUDGET_MS } from '../access.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Investigator } from '../investigator.ts';
import { callPeer } from './client.ts';

type PeerInquiry = z.infer<typeof peerInquiry>;

const TIMEOUT_MS = BUDGET_MS + 5 * SECOND;
/** Of the 256 KiB that a request may have. */
const ALERT_BYTES = 200_000;

/** Has a cluster's own dod-agent investigate an alert's subject. */
export async function investigateThrough(
  { redact, lifetime }: Dependencies,
  peer: PeerConfig,
  inquiry: PeerInquiry,
): Promise<Investigation> {
  let bytes = 0;
  const alerts = inquiry.alerts.filter((alert) => {
    bytes += Buffer.byteLength(JSON.stringify(alert));
    return bytes <= ALERT_BYTES;
  });
  const address = { ...peer, timeout: Math.min(peer.timeout, TIMEOUT_MS) };
  const call = { body: { ...inquiry, alerts }, signal: lifetime.signal, clean: redact };
  return callPeer(address, '/federation/diagnose', peerInvestigation, call);
}

/** The other end of that call. */
export async function investigateFor(
  { config, redact }: Dependencies,
  investigator: Investigator,
  { cluster, about, alerts }: PeerInquiry,
): Promise<Investigation> {
  const isSound = isObjectName(about.name.toLowerCase()) && isNamespaceName(about.namespace ?? 'default');
  if (!isSound) throw new Refusal('invalid', 'The subject is not the name of a Kubernetes object.');

  const firing = alerts.map((one) => ({
    ...one,
    labels: redactPairs(one.labels, redact),
    annotations: redactPairs(one.annotations, redact),
  }));
  return investigator(ownCluster(config, cluster).name, about, firing, cluster);
}
