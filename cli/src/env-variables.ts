// The environment variables that the commands read. One that is set but empty counts as unset.
import { type Translated, translate } from './language.ts';

const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

export function readEnv(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function readLogLevel(): string {
  const level = readEnv('DOD_LOG_LEVEL')?.toLowerCase() ?? 'info';
  if (!LEVELS.includes(level))
    throw new Error(
      translate(
        `DOD_LOG_LEVEL must be one of ${LEVELS.join(', ')}.`,
        `DOD_LOG_LEVEL 必须是以下之一：${LEVELS.join(', ')}。`,
      ),
    );
  return level;
}

const URL_FORMATS = {
  DATABASE_URL: 'postgres://user:password@host:5432/database',
  NATS_URL: 'nats://user:password@host:4222',
};

export function readServerUrlFromEnv(name: keyof typeof URL_FORMATS): string | undefined {
  const value = readEnv(name);
  const valid = {
    // Without a host, Postgres is reached over a socket.
    DATABASE_URL: (url: string) => /^postgres(?:ql)?:\/\//.test(url) && URL.canParse(url.replace('@/', '@socket/')),
    NATS_URL: (urls: string) => urls.split(',').every((url) => /^\s*(?:nats|tls):\/\/./.test(url) && URL.canParse(url)),
  };
  if (value === undefined || valid[name](value)) return value;
  throw new Error(
    translate(
      `${name} must look like ${URL_FORMATS[name]}, with special characters percent-encoded.`,
      `${name} 的格式必须是 ${URL_FORMATS[name]}，特殊字符须用百分号编码。`,
    ),
  );
}

export function requireServerUrlFromEnv(name: keyof typeof URL_FORMATS): string {
  const value = readServerUrlFromEnv(name);
  if (value) return value;
  throw new Error(
    translate(
      `${name} is not set. Set it to ${URL_FORMATS[name]}, or run dod up, which starts its own servers.`,
      `未设置 ${name}。请设为 ${URL_FORMATS[name]}，或运行 dod up，它会启动自己的服务器。`,
    ),
  );
}

export function readTokensFromEnv(): { adminToken: string | undefined; ingestToken: string | undefined } {
  const [adminToken, ingestToken] = ['DOD_ADMIN_TOKEN', 'DOD_INGEST_TOKEN'].map((name) => {
    const token = readEnv(name);
    if (token && /[^!-~]/.test(token))
      throw new Error(
        translate(
          `${name} goes in a header: use ASCII only, with no spaces.`,
          `${name} 要放在请求头中：只能用 ASCII 字符，且不含空格。`,
        ),
      );
    return token;
  });
  if (adminToken && adminToken === ingestToken) {
    throw new Error(
      translate(
        'DOD_ADMIN_TOKEN and DOD_INGEST_TOKEN must differ, or every sender of alerts would be an admin.',
        'DOD_ADMIN_TOKEN 和 DOD_INGEST_TOKEN 必须不同，否则每个告警发送方都成了管理员。',
      ),
    );
  }
  return { adminToken, ingestToken };
}

export const noClusterMessage = (): Translated =>
  translate(
    'No cluster is configured, so nothing in Kubernetes is diagnosed or fixed. Set KUBECONFIG.',
    '没有配置集群，因此不会诊断或修复 Kubernetes 中的故障。请设置 KUBECONFIG。',
  );

/** How many Postgres connections a process may open. Two copies of each separate service then need 80 in all. */
export function readMaxPostgresConnections(serviceCount: number): number {
  const given = readEnv('DOD_POSTGRES_CONNECTIONS');
  if (given === undefined) return serviceCount === 1 ? 5 : 20;
  if (!/^\d{1,4}$/.test(given) || Number(given) < 2)
    throw new Error(
      translate(
        'DOD_POSTGRES_CONNECTIONS must be a whole number, at least 2.',
        'DOD_POSTGRES_CONNECTIONS 必须是不小于 2 的整数。',
      ),
    );
  return Number(given);
}
