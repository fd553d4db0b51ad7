import { createHmac, randomUUID } from 'node:crypto';
import { createRateLimiter, type JsonResponse, postCallback, startChatServer } from './chat-server.ts';

export interface PagerdutyAlert {
  /** The id of the PagerDuty incident that holds it. */
  id: string;
  key: string;
  status: 'triggered' | 'acknowledged' | 'resolved';
  /** Each trigger that it got. Only the first rings a phone. */
  triggers: any[];
}

export const PAGERDUTY_USER = { id: 'PANA', type: 'user_reference', summary: 'Ana' };

function listProblems({ routing_key, event_action, dedup_key, payload, links = [], ...rest }: any): string[] {
  const isTrigger = event_action === 'trigger';
  const checks = {
    routing_key: routing_key?.length === 32,
    event_action: ['trigger', 'acknowledge', 'resolve'].includes(event_action),
    dedup_key: dedup_key?.length <= 255,
    summary: !isTrigger || (payload?.summary && payload.summary.length <= 1024),
    source: !isTrigger || payload?.source,
    severity: !isTrigger || ['critical', 'error', 'warning', 'info'].includes(payload?.severity),
    links: links.every((link: any) => link.href),
    size: Buffer.byteLength(JSON.stringify([payload, rest])) <= 512_000,
  };
  return Object.entries(checks).flatMap(([name, isValid]) => (isValid ? [] : `'${name}' is invalid`));
}

/** PagerDuty's Events API, its V3 webhooks and two look-ups of its REST API. */
export async function startPagerduty(clock = () => new Date()) {
  const secrets = { routing_key: 'r'.repeat(32), signing_secret: 'test-secret' };
  const alerts: PagerdutyAlert[] = [];
  const errors: string[] = [];
  const allows = createRateLimiter(() => clock().getTime());

  function enqueue(event: any): JsonResponse {
    const problems = listProblems(event);
    errors.push(...problems);
    if (problems.length > 0) return { status: 400, body: { status: 'invalid event', errors: problems } };
    if (!allows('events', [[120, 60_000]])) {
      errors.push('throttled');
      return { status: 429, body: {} };
    }
    const { dedup_key: key, event_action: action } = event;
    const open = alerts.find((alert) => alert.key === key && alert.status !== 'resolved');
    if (action === 'trigger' && open) open.triggers.push(event);
    else if (action === 'trigger')
      alerts.push({ id: `Q${alerts.length}`, key, status: 'triggered', triggers: [event] });
    else if (open) open.status = action === 'resolve' ? 'resolved' : 'acknowledged';
    return { status: 202, body: { status: 'success', message: 'Event processed', dedup_key: key } };
  }

  const server = await startChatServer(({ pathname }, body, { headers }) => {
    if (pathname === '/v2/enqueue') return enqueue(body);
    if (headers.authorization !== 'Token token=test-api-key') return { status: 401, body: {} };
    if (pathname === '/users') return { body: { users: [] } };
    if (pathname === `/users/${PAGERDUTY_USER.id}`) return { body: { user: { email: 'Ana@example.com' } } };
    const alert = alerts.find(({ id }) => pathname === `/incidents/${id}/alerts`);
    return alert ? { body: { alerts: [{ alert_key: alert.key }] } } : { status: 404, body: {} };
  });

  return {
    ...server,
    /** An entry for `pagerduty` in the configuration, and the further keys for the REST API. */
    config: { ...secrets, base_url: server.url },
    restApi: { api_key: 'test-api-key', api_url: server.url },
    alerts,
    errors,
    /** Posts a webhook as during a rotation of the secret, with a signature of each. */
    callback(url: string, type: string, alert: PagerdutyAlert, fields: any = {}, secret = secrets.signing_secret) {
      const data = { type: 'incident', id: alert.id, incident_key: alert.key, resolve_reason: null, ...fields.data };
      const event = { id: randomUUID(), event_type: type, occurred_at: clock(), agent: PAGERDUTY_USER, client: null };
      const body = JSON.stringify({ event: { ...event, ...fields, data } });
      const signatures = ['older', secret].map((key) => `v1=${createHmac('sha256', key).update(body).digest('hex')}`);
      return postCallback(
        url,
        { 'content-type': 'application/json', 'x-pagerduty-signature': signatures.join() },
        body,
      );
    },
  };
}
