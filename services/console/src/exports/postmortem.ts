// The document is built as a tree, and the library escapes each text, so nothing that anyone wrote becomes markup.
import type { Finding, ReportResourceRef } from '@dod/investigation';
import { isOpenState } from '@dod/lifecycle';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { RUN_STATUS_LABELS } from '@dod/procedures';
import { formatDuration, fromStoredReason, type Language, removeControlCharacters, SECOND_MS } from '@dod/runtime';
import type { BlockContent, Paragraph } from 'mdast';
import { toMarkdown } from 'mdast-util-to-markdown';
import type * as z from 'zod';
import type { Episode } from '../incident-episodes.ts';
import type { incidentDetailSchema } from '../schemas/incident.ts';
import { POSTMORTEM_LABELS as TEXT } from './messages.ts';

type Detail = z.infer<typeof incidentDetailSchema>;

/** Markup on GitHub, GitLab and wikis, beyond CommonMark. */
const EXTENSIONS = ['~', '|', '$'].map((character) => ({ character, inConstruct: 'phrasing' as const }));

const oneLine = (text: string): string => removeControlCharacters(text).replace(/\s+/g, ' ').trim();
const formatTime = (at: Date): string => at.toISOString().slice(0, 19).replace('T', ' ');
const formatResource = ({ kind, namespace, name }: ReportResourceRef): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const paragraph = (text: string): Paragraph => ({
  type: 'paragraph',
  children: [{ type: 'text', value: oneLine(text) }],
});
const code = (value: string, lang = 'text'): BlockContent => ({
  type: 'code',
  lang,
  value: removeControlCharacters(value),
});
const heading = (depth: 1 | 2 | 3, text: string): BlockContent => ({
  type: 'heading',
  depth,
  children: paragraph(text).children,
});
const blockquote = (text: string): BlockContent => ({
  type: 'blockquote',
  children: (text.match(/.*\S.*/g) ?? []).map(paragraph),
});

function list(items: string[]): BlockContent[] {
  const children = items.map((item) => ({ type: 'listItem' as const, children: [paragraph(item)] }));
  return children.length > 0 ? [{ type: 'list', spread: false, children }] : [];
}

function factList(pairs: [name: string, value: string | null | undefined][]): BlockContent[] {
  return list(pairs.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])));
}

/** The English document keeps the API's names for states, which people search for. */
const formatState = (state: Detail['state'], language: Language): string =>
  language === 'en' ? state : INCIDENT_STATE_LABELS[state][language];

function formatTimelineEntry(entry: Detail['history'][number], language: Language): string {
  const { at, to, actor } = entry;
  return `${formatTime(at)} ${formatState(to, language)}: ${fromStoredReason(entry)[language]} (${actor})`;
}

function summaryBlocks(incident: Detail, language: Language): BlockContent[] {
  const last = incident.history.findLast(({ from, to }) => to === 'RESOLVED' && from !== 'RESOLVED');
  const resolved = isOpenState(incident.state) ? undefined : last?.at;
  const names = [...new Set(incident.alerts.map(({ name }) => name))];
  return factList([
    [TEXT.state[language], formatState(incident.state, language)],
    [TEXT.severity[language], TEXT.severities[incident.severity][language]],
    [TEXT.team[language], incident.team],
    [TEXT.cluster[language], incident.cluster],
    [TEXT.namespace[language], incident.namespace],
    [TEXT.opened[language], `${formatTime(incident.createdAt)} UTC`],
    [TEXT.resolved[language], resolved && `${formatTime(resolved)} UTC`],
    [
      TEXT.duration[language],
      resolved && formatDuration(Math.ceil((+resolved - +incident.createdAt) / SECOND_MS) * SECOND_MS),
    ],
    [TEXT.alerts[language], `${incident.alertCount} (${names.join(', ')})`],
  ]);
}

function evidenceBlocks(evidence: Finding['evidence']): BlockContent[] {
  return evidence.flatMap(({ source, quote }) => [paragraph(source), code(quote)]);
}

function causeBlocks({ rootCause, affects, evidence }: Finding, language: Language): BlockContent[] {
  return [
    paragraph(rootCause),
    ...factList([[TEXT.affected[language], affects.map(formatResource).join(', ')]]),
    ...evidenceBlocks(evidence),
  ];
}

/** A person's cause leads, and a diagnosis that they corrected is only quoted. */
function episodeCauseBlocks({ diagnosis, correction }: Episode, language: Language): BlockContent[] {
  const findings = diagnosis?.findings ?? [];
  if (correction)
    return [
      paragraph(correction.actualRootCause ?? TEXT.causeNotGiven[language]),
      ...factList([
        [TEXT.statedBy[language], correction.actualRootCause && correction.author],
        [(correction.incorrect ? TEXT.ruledIncorrect : TEXT.diagnosed)[language], findings[0]?.rootCause],
      ]),
      ...evidenceBlocks(correction.incorrect ? [] : (findings[0]?.evidence ?? [])),
    ];
  return findings.flatMap((one) => causeBlocks(one, language));
}

/** An incident that reopened gets a heading for each episode that has something to tell. */
function byEpisode(
  { episodes }: Detail,
  language: Language,
  render: (episode: Episode) => BlockContent[],
): BlockContent[] {
  return episodes.flatMap((episode, index) => {
    const blocks = render(episode);
    if (blocks.length === 0 || episodes.length === 1) return blocks;
    return [heading(3, TEXT.episode(index + 1, formatTime(episode.startedAt))[language]), ...blocks];
  });
}

function fixBlocks(
  { descriptions, previews, approval, run, status }: NonNullable<Detail['plan']>,
  language: Language,
): BlockContent[] {
  if (status === 'rejected') return factList([[TEXT.rejected[language], descriptions.join(' ')]]);
  const marked = (mark: string, path: string, value: string | null): string[] =>
    value === null ? [] : `${path}: ${value}`.split('\n').map((text) => `${mark} ${text}`);
  const diff = previews
    .flatMap((preview) => preview.diff)
    .flatMap(({ path, before, after }) => [...marked('-', path, before), ...marked('+', path, after)]);
  return [
    ...descriptions.map(paragraph),
    ...(diff.length > 0 ? [code(diff.join('\n'), 'diff')] : []),
    ...factList([
      [TEXT.approvedBy[language], approval?.approver],
      [
        TEXT.outcome[language],
        run?.reason ??
          (run ? RUN_STATUS_LABELS[run.status] : status === 'approved' ? TEXT.approved : TEXT.notApplied)[language],
      ],
    ]),
  ];
}

function feedbackBlocks(entry: Detail['feedback'][number], language: Language): BlockContent[] {
  return [
    paragraph(entry.verdict ? `${entry.author}: ${TEXT.verdicts[entry.verdict][language]}` : entry.author),
    ...factList([
      [TEXT.actualRootCause[language], entry.actualRootCause],
      [TEXT.actualResolution[language], entry.actualResolution],
    ]),
    ...(entry.comment ? [blockquote(entry.comment)] : []),
  ];
}

export function renderPostmortem(incident: Detail, url: string, language: Language): string {
  const { id, title, history, notes, feedback } = incident;
  const causes = byEpisode(incident, language, (episode) => episodeCauseBlocks(episode, language));
  const fixes = byEpisode(incident, language, ({ plans, correction }) => [
    ...(correction?.actualResolution ? [paragraph(correction.actualResolution)] : []),
    ...plans.flatMap((plan) => fixBlocks(plan, language)),
  ]);
  const sections: [string, BlockContent[]][] = [
    [TEXT.summary[language], summaryBlocks(incident, language)],
    [TEXT.rootCause[language], causes.length > 0 ? causes : [paragraph(TEXT.noCause[language])]],
    [TEXT.fix[language], fixes],
    [TEXT.timeline[language], list(history.map((entry) => formatTimelineEntry(entry, language)))],
    [
      TEXT.notes[language],
      notes.flatMap(({ createdAt, author, text }) => [
        paragraph(`${author}, ${formatTime(createdAt)} UTC`),
        blockquote(text),
      ]),
    ],
    [TEXT.feedback[language], feedback.flatMap((entry) => feedbackBlocks(entry, language))],
    [TEXT.recommendations[language], list(incident.recommendations.map(({ action }) => action))],
    [TEXT.followUp[language], list(TEXT.questions.map((question) => question[language]))],
  ];
  const children: BlockContent[] = [
    heading(1, `${TEXT.postmortem[language]} ${id}: ${title}`),
    { type: 'paragraph', children: [{ type: 'link', url, children: paragraph(url).children }] },
    ...sections.flatMap(([name, blocks]) => (blocks.length > 0 ? [heading(2, name), ...blocks] : [])),
  ];
  return toMarkdown({ type: 'root', children }, { bullet: '-', unsafe: EXTENSIONS });
}
