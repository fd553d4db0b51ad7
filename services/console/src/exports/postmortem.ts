// The document is built as a tree, and the library escapes each text, so nothing that anyone wrote becomes markup.
import type { Config } from '@dod/config';
import type { Finding, Resource } from '@dod/investigation';
import { isOpen } from '@dod/lifecycle';
import { formatDuration, SECOND } from '@dod/runtime';
import type { BlockContent, Paragraph } from 'mdast';
import { toMarkdown } from 'mdast-util-to-markdown';
import type * as z from 'zod';
import type { incidentDetail } from '../shapes/incident.ts';
import { WORDS, type Words } from './words.ts';

type Detail = z.infer<typeof incidentDetail>;

/** Markup on GitHub, GitLab and wikis, beyond CommonMark. */
const EXTENSIONS = ['~', '|', '$'].map((character) => ({ character, inConstruct: 'phrasing' as const }));

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
const stamp = (at: Date): string => at.toISOString().slice(0, 19).replace('T', ' ');
const nameOf = ({ kind, namespace, name }: Resource): string => `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

const line = (text: string): Paragraph => ({ type: 'paragraph', children: [{ type: 'text', value: oneLine(text) }] });
const code = (value: string, lang = 'text'): BlockContent => ({ type: 'code', lang, value });
const heading = (depth: 1 | 2, text: string): BlockContent => ({
  type: 'heading',
  depth,
  children: line(text).children,
});
const quoted = (text: string): BlockContent => ({
  type: 'blockquote',
  children: (text.match(/.*\S.*/g) ?? []).map(line),
});

function list(items: string[]): BlockContent[] {
  const children = items.map((item) => ({ type: 'listItem' as const, children: [line(item)] }));
  return children.length > 0 ? [{ type: 'list', spread: false, children }] : [];
}

function facts(pairs: [name: string, value: string | null | undefined][]): BlockContent[] {
  return list(pairs.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])));
}

function summary(incident: Detail, words: Words): BlockContent[] {
  const last = incident.history.findLast(({ from, to }) => to === 'RESOLVED' && from !== 'RESOLVED');
  const resolved = isOpen(incident.state) ? undefined : last?.at;
  const names = [...new Set(incident.alerts.map(({ name }) => name))];
  return facts([
    [words.state, incident.state],
    [words.severity, incident.severity],
    [words.team, incident.team],
    [words.cluster, incident.cluster],
    [words.namespace, incident.namespace],
    [words.opened, `${stamp(incident.createdAt)} UTC`],
    [words.resolved, resolved && `${stamp(resolved)} UTC`],
    [words.duration, resolved && formatDuration(Math.ceil((+resolved - +incident.createdAt) / SECOND) * SECOND)],
    [words.alerts, `${incident.alertCount} (${names.join(', ')})`],
  ]);
}

function cause({ rootCause, affects, evidence }: Finding, words: Words): BlockContent[] {
  return [
    line(rootCause),
    ...facts([[words.affected, affects.map(nameOf).join(', ')]]),
    ...evidence.flatMap(({ source, quote }) => [line(source), code(quote)]),
  ];
}

function fix(
  { descriptions, previews, approval, run, status }: NonNullable<Detail['plan']>,
  words: Words,
): BlockContent[] {
  const marked = (mark: string, path: string, value: string | null): string[] =>
    value === null ? [] : `${path}: ${value}`.split('\n').map((text) => `${mark} ${text}`);
  const diff = previews
    .flatMap((preview) => preview.diff)
    .flatMap(({ path, before, after }) => [...marked('-', path, before), ...marked('+', path, after)]);
  return [
    ...descriptions.map(line),
    ...(diff.length > 0 ? [code(diff.join('\n'), 'diff')] : []),
    ...facts([
      [words.approvedBy, approval?.approver],
      [words.outcome, run?.reason ?? run?.status ?? status],
    ]),
  ];
}

function opinion(entry: Detail['feedback'][number], words: Words): BlockContent[] {
  return [
    line(entry.verdict ? `${entry.author}: ${entry.verdict}` : entry.author),
    ...facts([
      [words.actualRootCause, entry.actualRootCause],
      [words.actualResolution, entry.actualResolution],
    ]),
    ...(entry.comment ? [quoted(entry.comment)] : []),
  ];
}

export function postmortem(incident: Detail, url: string, language: Config['language']): string {
  const words = WORDS[language];
  const { id, title, diagnosis, plan, history, notes, feedback } = incident;
  const findings = diagnosis?.findings ?? [];
  const sections: [string, BlockContent[]][] = [
    [words.summary, summary(incident, words)],
    [words.rootCause, findings.length > 0 ? findings.flatMap((one) => cause(one, words)) : [line(words.noCause)]],
    [words.fix, plan ? fix(plan, words) : []],
    [words.timeline, list(history.map(({ at, to, reason, actor }) => `${stamp(at)} ${to}: ${reason} (${actor})`))],
    [
      words.notes,
      notes.flatMap(({ createdAt, author, text }) => [line(`${author}, ${stamp(createdAt)} UTC`), quoted(text)]),
    ],
    [words.feedback, feedback.flatMap((entry) => opinion(entry, words))],
    [words.recommendations, list(diagnosis?.recommendations.map(({ action }) => action) ?? [])],
    [words.followUp, list(words.questions)],
  ];
  const children: BlockContent[] = [
    heading(1, `${words.postmortem} ${id}: ${title}`),
    { type: 'paragraph', children: [{ type: 'link', url, children: line(url).children }] },
    ...sections.flatMap(([name, blocks]) => (blocks.length > 0 ? [heading(2, name), ...blocks] : [])),
  ];
  return toMarkdown({ type: 'root', children }, { bullet: '-', unsafe: EXTENSIONS });
}
