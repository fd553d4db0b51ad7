// The redactor knows a secret by its name or shape. Here the values are known too, so they are found anywhere.
import type { BackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';

/** A shorter value under a name such as TOKEN is a status, as in `TOKEN=ok`. */
const SHORTEST_SECRET = 8;

/** Cutting out anything shorter would garble addresses and versions. It is still found by its name. */
const SHORTEST_KNOWN = 4;

/** As curl's trace or a JSON error would print it, and each of those under a script's `set -x`. */
function spellingsOf(secret: string): string[] {
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    Buffer.from(secret).toString('base64'),
  ].flatMap((text) => [text, text.replaceAll("'", String.raw`'\''`)]);
}

/** Also cuts out the secrets whose values are known, wherever they stand. */
export function redactorOf(secrets: string[], redact: Redact): Redact {
  const known = secrets.filter(({ length }) => length >= SHORTEST_KNOWN).flatMap(spellingsOf);
  const longestFirst = [...new Set(known)].sort((one, other) => other.length - one.length);
  return (text, name) =>
    redact(
      longestFirst.reduce((rest, secret) => rest.replaceAll(secret, '******'), text),
      name,
    );
}

/** The values whose names call them secret. */
export function secretsAmong(values: Record<string, unknown>, redact: Redact): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    typeof value === 'string' && value.length >= SHORTEST_SECRET && redact(value, name) !== redact(value)
      ? [value]
      : [],
  );
}

export function secretsIn({ env, mcp, http }: BackendSettings, redact: Redact): string[] {
  const named = [env, mcp?.env, mcp?.headers, http?.headers, { token: mcp?.token }, { token: http?.token }];
  return named.flatMap((values) => secretsAmong(values ?? {}, redact));
}
