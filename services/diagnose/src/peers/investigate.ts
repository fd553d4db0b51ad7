import { type PeerAgentConfig } from '@dod/config';
import { type peerDiagnosisRequestSchema, peerDiagnosisSchema } from '@dod/events';
import type { InvestigationResult } from '@dod/investigation';
import { SECOND_MS } from '@dod/runtime';
import type * as z from 'zod';
import { CLUSTER_READ_TIMEOUT_MS } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { callPeer } from './client.ts';

export type PeerDiagnosisRequestBody = z.infer<typeof peerDiagnosisRequestSchema>;

const TIMEOUT_MS = CLUSTER_READ_TIMEOUT_MS + 5 * SECOND_MS;
/** The bytes that alerts may take, out of the 256 KiB that a request may have. */
const ALERT_BYTES = 200_000;

/** Has a cluster's own dod-agent investigate an alert's subject. */
export async function investigateViaPeer(
  { redact, lifetime }: Dependencies,
  peer: PeerAgentConfig,
  inquiry: PeerDiagnosisRequestBody,
): Promise<InvestigationResult> {
  let bytes = 0;
  const alerts = inquiry.alerts.filter((alert) => {
    bytes += Buffer.byteLength(JSON.stringify(alert));
    return bytes <= ALERT_BYTES;
  });
  const address = { ...peer, timeout: Math.min(peer.timeout, TIMEOUT_MS) };
  const call = { body: { ...inquiry, alerts }, signal: lifetime.signal, clean: redact };
  return callPeer(address, '/federation/diagnose', peerDiagnosisSchema, call);
}
