// The messages that are not cards. What matters most comes first, since the end is what gets cut.

import { type CardContent, MAX_CHAT_MESSAGE_BYTES, truncate, truncateBytes } from '@dod/channels';
import { isOpenState } from '@dod/lifecycle';
import { fromStoredReason, type Language } from '@dod/runtime';
import type { Incident, Notification } from '@dod/store';
import type { IncidentNotificationPayload } from '../../notification-payload.ts';
import { formatAlertLines } from './alert-lines.ts';
import { messages } from './messages.ts';

export type IncidentHeadline = Pick<Incident, 'id' | 'title' | 'severity' | 'state'>;

/** This many ids fit in one message, with room for the first few titles. */
export const MAX_INCIDENTS_PER_DIGEST = 200;
const LINES = 15;
const NOTES = 8;

/** A line break in an alert or a log would let it pass for a line of our own. */
export function collapseToOneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

function joinLines(lines: (string | false | null | undefined)[]): string {
  return truncateBytes(lines.filter(Boolean).join('\n'), MAX_CHAT_MESSAGE_BYTES);
}

export function formatIncidentHeadline({ id, title, severity, state }: IncidentHeadline, language: Language): string {
  return `${id} ${truncate(collapseToOneLine(title), 100)} · ${messages.severities[severity][language]} · ${messages.states[state][language]}`;
}

export function formatBulletList(lines: string[], total: number, language: Language): string[] {
  const shown = lines.slice(0, LINES).map((line) => `• ${line}`);
  return total > shown.length ? [...shown, messages.more(total - shown.length)[language]] : shown;
}

export function formatOnCallPageText(
  card: IncidentNotificationPayload,
  takesCommands: boolean,
  language: Language,
): string {
  const { incidentId: id, currentState: state, diagnosis, ackedBy } = card;
  const [alert] = card.alerts.items;
  return joinLines([
    `🚨 ${formatIncidentHeadline({ ...card, id, state }, language)}`,
    truncate(collapseToOneLine(card.reason), 300),
    ...(alert ? formatAlertLines(alert, language) : []).map((line) => truncateBytes(collapseToOneLine(line), 450)),
    diagnosis?.rootCause && `🔍 ${collapseToOneLine(diagnosis.rootCause)}`,
    card.link,
    ackedBy
      ? messages.ackedBy(ackedBy)[language]
      : takesCommands && isOpenState(state) && messages.howToAck(id)[language],
  ]);
}

/** It names every incident: each on a line while they are few, and otherwise by its id. */
export function formatDigest(title: string, incidents: IncidentHeadline[], link: string, language: Language): string {
  const lines = incidents
    .slice(0, LINES)
    .map((incident) => truncateBytes(formatIncidentHeadline(incident, language), 190));
  const ids = incidents.length > LINES && incidents.map(({ id }) => id).join(' ');
  return joinLines([title, link, ids, ...formatBulletList(lines, incidents.length, language)]);
}

export function formatThreadUpdate(
  updates: Pick<Notification, 'state' | 'reason' | 'reasonZh'>[],
  notice: string | undefined,
  language: Language,
): string {
  const latest = updates.slice(-NOTES);
  const share = Math.floor((MAX_CHAT_MESSAGE_BYTES * 0.8) / latest.length);
  return joinLines([
    ...latest.map(({ state, ...stored }) =>
      truncateBytes(
        `[${messages.states[state][language]}] ${collapseToOneLine(fromStoredReason(stored)[language])}`,
        share,
      ),
    ),
    notice,
  ]);
}

export function formatCardAsText({ title, link, sections }: CardContent): string {
  return joinLines([title, link.url, ...sections.map((section) => `\n${section}`)]);
}
