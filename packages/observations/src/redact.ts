import { createHmac } from 'node:crypto';
import { findNamedSecrets } from './named-secrets.ts';
import {
  classifySecretName,
  isSecretPlaceholder,
  isSecretValue,
  looksLikeObjectName,
  SECRET_NAME_HINT_PATTERN,
} from './secret-names.ts';
import { SECRET_PATTERNS } from './secret-patterns.ts';
import { listUnescapedViews, type TextSpan } from './unescape.ts';

/**
 * Replaces the secrets in a text, and the NULs and lone surrogates that Postgres refuses. `name` is the label, key or
 * variable that holds the text, when there is one.
 */
export type Redact = (text: string, name?: string) => string;

/** Most text holds none of these, and costs one scan. */
const ANY_HINT = new RegExp(
  [...new Set([SECRET_NAME_HINT_PATTERN, ...SECRET_PATTERNS.map(({ hint }) => hint)].map(({ source }) => source))].join(
    '|',
  ),
  'i',
);

function isSecretAsAWhole(text: string, name: string): boolean {
  const kind = classifySecretName(name);
  // kube-state-metrics and cert-manager put the name of a Secret in a label called `secret`.
  return kind !== undefined && isSecretValue(kind, text) && !(kind === 'reference' && looksLikeObjectName(text));
}

function findSecrets(text: string): TextSpan[] {
  if (!ANY_HINT.test(text)) return [];
  const spans = SECRET_NAME_HINT_PATTERN.test(text) ? findNamedSecrets(text) : [];
  for (const { hint, pattern } of SECRET_PATTERNS) {
    if (!hint.test(text)) continue;
    for (const { index, 1: lead = '', 2: secret = '' } of text.matchAll(pattern))
      if (!isSecretPlaceholder(secret)) spans.push([index + lead.length, index + lead.length + secret.length]);
  }
  return spans;
}

/** Sorts the spans, and joins those that overlap. */
function mergeSpans(spans: TextSpan[]): TextSpan[] {
  const merged: TextSpan[] = [];
  for (const span of spans.sort(([one], [other]) => one - other)) {
    const last = merged.at(-1);
    if (last && span[0] < last[1]) last[1] = Math.max(last[1], span[1]);
    else merged.push(span);
  }
  return merged;
}

/** The placeholder is a short keyed hash, so that a changed password still shows as changed. */
export function createRedactor(key: string): Redact {
  const hide = (secret: string): string =>
    `[redacted:${createHmac('sha256', key).update(secret).digest('hex').slice(0, 8)}]`;

  return (given, name) => {
    const text = (given.includes('\0') ? given.replaceAll('\0', '') : given).toWellFormed();
    if (name !== undefined && isSecretAsAWhole(text, name)) return hide(text);
    // Every view is searched, since an escape can hide a secret's name, and undoing one can cut its value short.
    const spans = listUnescapedViews(text).flatMap((view) => findSecrets(view.text).map(view.toOriginal));
    let result = '';
    let copied = 0;
    for (const [start, end] of mergeSpans(spans)) {
      result += text.slice(copied, start) + hide(text.slice(start, end));
      copied = end;
    }
    return result + text.slice(copied);
  };
}

/** Labels or annotations, each redacted under its name. */
export const redactRecordValues = (pairs: Record<string, string>, redact: Redact): Record<string, string> =>
  Object.fromEntries(Object.entries(pairs).map(([name, text]) => [name, redact(text, name)]));
