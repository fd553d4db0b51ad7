// Which events of PagerDuty's Events API a notification becomes.
import {
  endsIncident,
  formatPagerdutyDedupKey,
  type IncidentHistoryEntry,
  listPagesThatOpenAlerts,
  type SentPage,
  stopsPaging,
  truncate,
} from '@dod/channels';
import type { Config } from '@dod/config';
import { messages } from '../chat/content/messages.ts';
import { collapseToOneLine } from '../chat/content/plain-text.ts';
import type { IncidentNotificationPayload } from '../notification-payload.ts';

export interface PagerdutyEvent {
  event_action: 'trigger' | 'acknowledge' | 'resolve';
  dedup_key: string;
}

const SUMMARY_CHARACTERS = 1024;
const FIELD_CHARACTERS = 255;

/** `pages` are those that this channel was given, up to and including this notification. */
export function listPagerdutyEvents(
  message: Pick<IncidentNotificationPayload, 'kind' | 'version' | 'event' | 'state' | 'diagnosis'>,
  pages: SentPage[],
  history: IncidentHistoryEntry[],
  isFallback: boolean,
): PagerdutyEvent[] {
  const [opening, previous] = listPagesThatOpenAlerts(pages, history).reverse();
  if (!opening) return [];
  const event = (action: PagerdutyEvent['event_action'], page = opening): PagerdutyEvent => ({
    event_action: action,
    dedup_key: formatPagerdutyDedupKey(page),
  });
  const since = history.filter(({ version }) => version > opening.version);
  if (message.kind === 'page') {
    const replaced = previous && pages.at(-1) === opening ? [event('resolve', previous)] : [];
    // A fallback gets its page late, possibly after the notifications that would have stopped it.
    if (isFallback && since.some(endsIncident)) return replaced;
    return [event('trigger'), ...replaced, ...(isFallback && since.some(stopsPaging) ? [event('acknowledge')] : [])];
  }
  const sofar = since.filter(({ version }) => version <= message.version);
  if (sofar.some(endsIncident)) return endsIncident({ to: message.state }) ? [event('resolve')] : [];
  if (stopsPaging(message)) return [event('acknowledge')];
  // A second trigger adds the diagnosis to the alert. Once someone has it, one could ring them again.
  return message.diagnosis && !sofar.some(stopsPaging) ? [event('trigger')] : [];
}

/** The fields that only a trigger has. PagerDuty shows all of them as plain text. */
export function buildPagerdutyTriggerFields(message: IncidentNotificationPayload, { language }: Config): object {
  const { incidentId, title, diagnosis, plan, alerts, link, references } = message;
  const field = (value: string | null): string | undefined => truncate(value ?? '', FIELD_CHARACTERS) || undefined;
  const summary = [`${incidentId} ${truncate(title, FIELD_CHARACTERS)}`, diagnosis?.rootCause]
    .filter(Boolean)
    .join(': ');
  return {
    client: 'dod-agent',
    client_url: link,
    links: [{ href: link, text: messages.open[language] }, ...references.map((href) => ({ href }))],
    payload: {
      summary: truncate(collapseToOneLine(summary), SUMMARY_CHARACTERS),
      source: field(message.cluster) ?? 'dod-agent',
      // A page must wake someone, and PagerDuty may give `warning` a low urgency, which does not.
      severity: message.severity === 'critical' ? 'critical' : 'error',
      timestamp: message.at,
      component: field(message.namespace),
      group: field(message.team),
      class: field(diagnosis?.cause ?? null),
      custom_details: {
        reason: message.reason,
        root_cause: diagnosis?.rootCause ?? undefined,
        confidence: diagnosis?.confidence ?? undefined,
        found_by: diagnosis?.foundBy ?? undefined,
        evidence: diagnosis?.evidence.map(({ quote, source }) => `${quote} (${source})`),
        next_steps: diagnosis?.recommendations,
        limitations: diagnosis?.limitations,
        plan: plan ? [...plan.steps.map(({ description }) => description), plan.notice ?? plan.status] : undefined,
        alerts_firing: alerts.firing,
        alerts: alerts.items.map(({ name, status, summary: text, description, value, labels }) => ({
          name,
          status,
          summary: text,
          description,
          value,
          labels: truncate(JSON.stringify(labels), 2 * SUMMARY_CHARACTERS),
        })),
      },
    },
  };
}
