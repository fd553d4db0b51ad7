// The usual redactor finds a secret by its name or shape. These functions also find a secret by its known value.
import type { ProcedureBackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';

/** A shorter value under a name such as TOKEN is a status, as in `TOKEN=ok`. */
const SHORTEST_SECRET = 8;

/** Redacting a shorter value everywhere would garble addresses and versions. It is still redacted by its name. */
const SHORTEST_KNOWN = 4;

/** The forms in which curl's trace or a JSON error prints a secret, each also as quoted by a shell's `set -x`. */
function listEncodings(secret: string): string[] {
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    Buffer.from(secret).toString('base64'),
  ].flatMap((text) => [text, text.replaceAll("'", String.raw`'\''`)]);
}

/** Extends `redact` so that it also removes the given values, wherever they appear. */
export function withKnownSecrets(secrets: string[], redact: Redact): Redact {
  const known = secrets.filter(({ length }) => length >= SHORTEST_KNOWN).flatMap(listEncodings);
  const longestFirst = [...new Set(known)].sort((one, other) => other.length - one.length);
  return (text, name) =>
    redact(
      longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '******'), text),
      name,
    );
}

/** The values whose names mark them as secret. */
export function findSecretValues(values: Record<string, unknown>, redact: Redact): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    typeof value === 'string' && value.length >= SHORTEST_SECRET && redact(value, name) !== redact(value)
      ? [value]
      : [],
  );
}

export function listConfiguredSecrets({ env, mcp, http }: ProcedureBackendSettings, redact: Redact): string[] {
  const named = [env, mcp?.env, mcp?.headers, http?.headers, { token: mcp?.token }, { token: http?.token }];
  return named.flatMap((values) => findSecretValues(values ?? {}, redact));
}
