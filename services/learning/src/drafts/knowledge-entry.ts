// A knowledge entry, put together from the record. The cause and the fix are in the words of those who solved it.

import { formatPlan } from '@dod/procedures';
import type { ModelDraft } from '@dod/reasoning';
import { type Language, type Text } from '@dod/runtime';
import type { IncidentPattern, PastIncident } from '@dod/store';
import * as messages from '../messages.ts';

const MAX_NOTES = 3;

export const getReportedFix = ({ actualResolution, closingNote }: PastIncident): string | null =>
  actualResolution ?? closingNote;

const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Lists the latest few distinct notes, each with its incident's id. */
function listNotes(incidents: PastIncident[], read: (one: PastIncident) => string | null): string[] {
  const seen = new Map<string, string>();
  for (const one of incidents) {
    const text = read(one);
    if (text && !seen.has(text.toLowerCase()))
      seen.set(text.toLowerCase(), `- ${one.id}: ${text.replaceAll('\n', '\n  ')}`);
  }
  return [...seen.values()].slice(0, MAX_NOTES);
}

/** A model's draft comes first, and the record stays below it, for the reviewer to compare. */
export function renderKnowledgeEntry(
  pattern: IncidentPattern,
  title: string,
  language: Language,
  byModel?: ModelDraft,
): string {
  const { incidents, occurrences, fixes } = pattern;
  const told = listNotes(incidents, ({ actualRootCause }) => actualRootCause);
  const diagnosed = incidents.find((one) => one.diagnosed && one.verdict !== 'incorrect')?.diagnosed;
  const presumedCause = diagnosed
    ? messages.unconfirmedCauseMessage(oneLine(diagnosed))
    : messages.UNKNOWN_CAUSE_MESSAGE;
  const failedFixes = fixes
    .filter(({ worked, failed }) => failed > worked)
    .map(
      ({ fix, worked, failed }) =>
        `- ${messages.failedFixMessage(formatPlan(fix).en, failed, failed + worked)[language]}`,
    );
  const headings = messages.KNOWLEDGE_ENTRY_HEADINGS;
  const count = messages.occurrenceCountMessage(oneLine(title), occurrences)[language];
  const toldFixes = listNotes(incidents, getReportedFix);
  const opening: [Text, string[]][] = byModel
    ? [
        [headings.symptoms, [byModel.symptoms, count]],
        [headings.cause, [byModel.cause, ...(told.length > 0 ? [] : [presumedCause[language]])]],
        [headings.checks, byModel.checks.map((check) => `- ${check}`)],
        [headings.fix, byModel.fix.map((step, index) => `${index + 1}. ${step}`)],
        [headings.toldCause, told],
        [headings.toldFix, toldFixes],
      ]
    : [
        [headings.symptoms, [count]],
        [headings.cause, told.length > 0 ? told : [presumedCause[language]]],
        [headings.fix, toldFixes],
      ];
  const sections: [Text, string[]][] = [
    ...opening,
    [headings.didNotWork, failedFixes],
    [headings.incidents, incidents.map(({ id, createdAt }) => `- ${id}, ${createdAt.toISOString().slice(0, 10)}`)],
  ];
  const body = sections.flatMap(([heading, lines]) =>
    lines.length > 0 ? `## ${heading[language]}\n\n${lines.join('\n')}` : [],
  );
  const origin = byModel ? `${messages.ENTRY_BY_MODEL_MESSAGE[language]}\n\n` : '';
  return `# ${oneLine(title)}\n\n${origin}${body.join('\n\n')}\n`;
}
