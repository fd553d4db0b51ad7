// PagerDuty's V3 webhooks.
import { createHmac } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import * as z from 'zod';
import { verifyCallbackSignature } from '../verify-callback.ts';

/** What a person did to an incident in PagerDuty. */
export const pagerdutyActionSchema = z.object({
  /** The entry under `pagerduty` whose secret signed it. */
  channel: z.string(),
  act: z.enum(['ack', 'resolve']),
  pagerdutyIncidentId: z.string(),
  /** The dedup key of its first alert, where PagerDuty gives it. */
  alertKey: z.string().nullable(),
  user: z.object({ id: z.string(), name: z.string() }),
});
export type PagerdutyAction = z.infer<typeof pagerdutyActionSchema>;

const id = z.string().regex(/^\w{1,64}$/);

/** Anything else was done by automation or by dod-agent itself, or is a merge, which fixes nothing. */
const personsAction = z.object({
  event: z.object({
    event_type: z.enum(['incident.acknowledged', 'incident.resolved']),
    agent: z.object({ type: z.enum(['user_reference', 'user']), id, summary: z.string().nullish() }),
    data: z.object({ id, incident_key: z.string().max(255).nullish(), resolve_reason: z.null().optional() }),
  }),
});

function parseJson(bytes: Buffer): unknown {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

/** Throws a `Refusal` only for a wrong signature, because PagerDuty disables a subscription after three refusals. */
export function parsePagerdutyCallback(
  channels: { name: string; signing_secret?: string | undefined }[],
  headers: IncomingHttpHeaders,
  bytes: Buffer,
): PagerdutyAction | undefined {
  const signers = channels.flatMap(({ name, signing_secret: secret }) =>
    secret ? { name, signature: `v1=${createHmac('sha256', secret).update(bytes).digest('hex')}` } : [],
  );
  const signer = verifyCallbackSignature(
    'X-PagerDuty-Signature',
    headers,
    ...signers.map(({ signature }) => signature),
  );
  const { event } = personsAction.safeParse(parseJson(bytes)).data ?? {};
  if (!event) return undefined;
  return {
    channel: signers[signer]?.name ?? '',
    act: event.event_type === 'incident.resolved' ? 'resolve' : 'ack',
    pagerdutyIncidentId: event.data.id,
    alertKey: event.data.incident_key ?? null,
    user: { id: event.agent.id, name: event.agent.summary || event.agent.id },
  };
}
