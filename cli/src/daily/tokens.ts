import type { NewToken, Token } from '@dod/console';
import { print, table, write } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { localTime } from './times.ts';

function standing({ revokedAt, expiresAt }: Token): string {
  if (revokedAt) return `revoked ${localTime(revokedAt)}`;
  if (!expiresAt) return 'never expires';
  return `${Date.parse(expiresAt) > Date.now() ? 'expires' : 'expired'} ${localTime(expiresAt)}`;
}

/** Only the token goes to stdout, so that `DOD_TOKEN=$(dod token create ...)` works. */
export async function createToken(options: Options & { role: string; expires?: string }, name: string): Promise<void> {
  const api = connect(options);
  const made = await api.post<NewToken>('/tokens', { name, role: options.role, expiresIn: options.expires });
  if (!options.json)
    write(
      [`Created ${made.id} for ${made.name} (${made.role}, ${standing(made)}). It is shown only this once:`],
      process.stderr,
    );
  print(options, made, () => [made.token]);
}

export async function listTokens(options: Options): Promise<void> {
  const api = connect(options);
  const page = await api.all<Token>('/tokens');
  const rows = page.items.map((one) => [one.id, one.name, one.role, one.createdBy, standing(one)]);
  print(options, page, () =>
    rows.length > 0
      ? table([['ID', 'NAME', 'ROLE', 'CREATED BY', 'STATUS'], ...rows])
      : ['No tokens. Make one with: dod token create NAME --role ROLE'],
  );
}

export async function revokeToken(options: Options, id: string): Promise<void> {
  const api = connect(options);
  const revoked = await api.delete<Token>(at`/tokens/${id}`);
  print(options, revoked, () => [`Revoked ${revoked.id}, the ${revoked.role} token of ${revoked.name}.`]);
}
