// The redactor knows a secret by its name or shape. Here the values are known too, so they are found anywhere.
import type { BackendSettings } from '@dod/config';
import type { Redact } from '@dod/observations';

/** A shorter value under a name such as TOKEN is a status, as in `TOKEN=ok`. */
const SHORTEST_SECRET = 8;

/** As a script's `set -x`, curl's trace or a JSON error would print it. */
function spellingsOf(secret: string): string[] {
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    secret.replaceAll("'", String.raw`'\''`),
    Buffer.from(secret).toString('base64'),
  ];
}

/** Also cuts out the secrets whose values are known, wherever they stand. */
export function redactorOf(secrets: string[], redact: Redact): Redact {
  const known = [...new Set(secrets.filter(Boolean).flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
  return (text, name) =>
    redact(
      known.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text),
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
