import { createHmac } from 'node:crypto';
import { redactAssignments } from './redact-assignments.ts';
import {
  classifySecretName,
  isPlaceholder,
  isSecretValue,
  looksLikeObjectName,
  SECRET_NAME_HINT,
} from './secret-names.ts';
import { PRIVATE_KEY_PATTERN, SECRET_PATTERNS, type SecretPattern } from './secret-patterns.ts';

/**
 * Replaces the secrets in a text, and the NULs and lone surrogates that Postgres refuses. `name` is the label, key or
 * variable that holds the text, when there is one.
 */
export type Redact = (text: string, name?: string) => string;

/** Most text holds none of these, and costs one scan. */
const ANY_HINT = new RegExp(
  [
    ...new Set(
      [SECRET_NAME_HINT, PRIVATE_KEY_PATTERN.hint, ...SECRET_PATTERNS.map(({ hint }) => hint)].map(
        ({ source }) => source,
      ),
    ),
  ].join('|'),
  'i',
);

function isSecretAsAWhole(text: string, name: string): boolean {
  const kind = classifySecretName(name);
  // kube-state-metrics and cert-manager put the name of a Secret in a label called `secret`.
  return kind !== undefined && isSecretValue(kind, text) && !(kind === 'reference' && looksLikeObjectName(text));
}

/** The placeholder is a short keyed hash, so that a changed password still shows as changed. */
export function createRedactor(key: string): Redact {
  const hide = (secret: string): string =>
    `[redacted:${createHmac('sha256', key).update(secret).digest('hex').slice(0, 8)}]`;
  const hideMatches = (text: string, { hint, pattern }: SecretPattern): string =>
    hint.test(text)
      ? text.replace(pattern, (whole, lead: string, secret: string) =>
          isPlaceholder(secret) ? whole : lead + hide(secret),
        )
      : text;

  return (given, name) => {
    const text = (given.includes('\0') ? given.replaceAll('\0', '') : given).toWellFormed();
    if (name !== undefined && isSecretAsAWhole(text, name)) return hide(text);
    if (!ANY_HINT.test(text)) return text;
    // A private key spans lines, so it goes before a name can claim its first word.
    const keyless = hideMatches(text, PRIVATE_KEY_PATTERN);
    return SECRET_PATTERNS.reduce(
      hideMatches,
      SECRET_NAME_HINT.test(keyless) ? redactAssignments(keyless, hide) : keyless,
    );
  };
}

/** Labels or annotations, each redacted under its name. */
export const redactPairs = (pairs: Record<string, string>, redact: Redact): Record<string, string> =>
  Object.fromEntries(Object.entries(pairs).map(([name, text]) => [name, redact(text, name)]));
