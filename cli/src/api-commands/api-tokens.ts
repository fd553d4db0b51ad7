import type { ApiToken, CreatedApiToken } from '@dod/console';
import { translate, untranslated } from '../language.ts';
import { formatTableOrEmptyMessage, printResult, writeLines } from '../terminal-output.ts';
import { translateColumns, translateValue } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

function formatTokenStatus({ revokedAt, expiresAt }: ApiToken): string {
  if (revokedAt) return translate(`revoked ${formatLocalTime(revokedAt)}`, `已于 ${formatLocalTime(revokedAt)} 吊销`);
  if (!expiresAt) return translate('never expires', '永不过期');
  const time = formatLocalTime(expiresAt);
  return Date.parse(expiresAt) > Date.now()
    ? translate(`expires ${time}`, `${time} 过期`)
    : translate(`expired ${time}`, `已于 ${time} 过期`);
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
        translate(
          `Created ${created.id} for ${created.name} (${created.role}, ${formatTokenStatus(created)}). It is shown only this once:`,
          `已为 ${created.name} 创建 ${created.id}（${translateValue(created.role)}，${formatTokenStatus(created)}）。令牌只显示这一次：`,
        ),
      ],
      process.stderr,
    );
  printResult(options, created, () => [untranslated(created.token)]);
}

export async function listTokens(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<ApiToken>('/tokens');
  const rows = page.items.map((token) => [
    token.id,
    token.name,
    translateValue(token.role),
    token.createdBy,
    formatTokenStatus(token),
  ]);
  const heading = translateColumns('ID', 'NAME', 'ROLE', 'CREATED BY', 'STATUS');
  printResult(options, page, () =>
    formatTableOrEmptyMessage(
      heading,
      rows,
      translate(
        'No tokens. Make one with: dod token create NAME --role ROLE',
        '没有令牌。如要创建：dod token create NAME --role ROLE',
      ),
    ),
  );
}

export async function revokeToken(options: ApiCommandOptions, id: string): Promise<void> {
  const revoked = await createApiClient(options).delete<ApiToken>(apiPath`/tokens/${id}`);
  printResult(options, revoked, () => [
    translate(
      `Revoked ${revoked.id}, the ${revoked.role} token of ${revoked.name}.`,
      `已吊销 ${revoked.id}，即 ${revoked.name} 的${translateValue(revoked.role)}令牌。`,
    ),
  ]);
}
