import type { ApiToken, CreatedApiToken } from '@dod/console';
import { formatTableOrEmptyMessage, printResult, writeLines } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

function formatTokenStatus({ revokedAt, expiresAt }: ApiToken): string {
  if (revokedAt) return `revoked ${formatLocalTime(revokedAt)}`;
  if (!expiresAt) return 'never expires';
  return `${Date.parse(expiresAt) > Date.now() ? 'expires' : 'expired'} ${formatLocalTime(expiresAt)}`;
}

/** Only the token goes to stdout, so that `DOD_TOKEN=$(dod token create ...)` works. */
export async function createToken(
  options: ApiCommandOptions & { role: string; expires?: string },
  name: string,
): Promise<void> {
  const api = createApiClient(options);
  const created = await api.post<CreatedApiToken>('/tokens', { name, role: options.role, expiresIn: options.expires });
  if (!options.json)
    writeLines(
      [
        `Created ${created.id} for ${created.name} (${created.role}, ${formatTokenStatus(created)}). It is shown only this once:`,
      ],
      process.stderr,
    );
  printResult(options, created, () => [created.token]);
}

export async function listTokens(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<ApiToken>('/tokens');
  const rows = page.items.map((token) => [token.id, token.name, token.role, token.createdBy, formatTokenStatus(token)]);
  const heading = ['ID', 'NAME', 'ROLE', 'CREATED BY', 'STATUS'];
  printResult(options, page, () =>
    formatTableOrEmptyMessage(heading, rows, 'No tokens. Make one with: dod token create NAME --role ROLE'),
  );
}

export async function revokeToken(options: ApiCommandOptions, id: string): Promise<void> {
  const revoked = await createApiClient(options).delete<ApiToken>(apiPath`/tokens/${id}`);
  printResult(options, revoked, () => [`Revoked ${revoked.id}, the ${revoked.role} token of ${revoked.name}.`]);
}
