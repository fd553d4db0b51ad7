// The messages that are not cards. What matters most comes first, since the end is what gets cut.

import { type CardContent, clip, clipBytes, TEXT_BYTES } from '@dod/channels';
import { isOpen } from '@dod/lifecycle';
import { type Language } from '@dod/runtime';
import type { Incident, Notification } from '@dod/store';
import type { Card } from '../../message.ts';
import { messages } from './messages.ts';

export type Headline = Pick<Incident, 'id' | 'title' | 'severity' | 'state'>;

/** Their ids fit in one message, with room to spare for the first few titles. */
export const INCIDENTS_IN_A_DIGEST = 200;
const LINES = 15;
const NOTES = 8;

/** A line break in an alert or a log would let it pass for a line of our own. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

function textOf(lines: (string | false | null | undefined)[]): string {
  return clipBytes(lines.filter(Boolean).join('\n'), TEXT_BYTES);
}

export function headline({ id, title, severity, state }: Headline, language: Language): string {
  return `${id} ${clip(oneLine(title), 100)} · ${messages.severities[severity][language]} · ${messages.states[state][language]}`;
}

export function listOf(lines: string[], total: number, language: Language): string[] {
  const shown = lines.slice(0, LINES).map((line) => `• ${line}`);
  return total > shown.length ? [...shown, messages.more(total - shown.length)[language]] : shown;
}

export function pageText(card: Card, takesCommands: boolean, language: Language): string {
  const { incidentId: id, currentState: state, diagnosis, ackedBy } = card;
  return textOf([
    `🚨 ${headline({ ...card, id, state }, language)}`,
    clip(oneLine(card.reason), 300),
    diagnosis?.rootCause && `🔍 ${oneLine(diagnosis.rootCause)}`,
    card.link,
    ackedBy ? messages.ackedBy(ackedBy)[language] : takesCommands && isOpen(state) && messages.howToAck(id)[language],
  ]);
}

/** It names every incident: each on a line while they are few, and otherwise by its id. */
export function digestText(title: string, incidents: Headline[], link: string, language: Language): string {
  const lines = incidents.slice(0, LINES).map((incident) => clipBytes(headline(incident, language), 190));
  const ids = incidents.length > LINES && incidents.map(({ id }) => id).join(' ');
  return textOf([title, link, ids, ...listOf(lines, incidents.length, language)]);
}

/** Progress, for an incident's thread. */
export function noteText(
  news: Pick<Notification, 'state' | 'reason'>[],
  notice: string | undefined,
  language: Language,
): string {
  const latest = news.slice(-NOTES);
  const share = Math.floor((TEXT_BYTES * 0.8) / latest.length);
  return textOf([
    ...latest.map(({ state, reason }) => clipBytes(`[${messages.states[state][language]}] ${oneLine(reason)}`, share)),
    notice,
  ]);
}

/** For a chat that has no cards. */
export function cardText({ title, link, sections }: CardContent): string {
  return textOf([title, link.url, ...sections.map((section) => `\n${section}`)]);
}
