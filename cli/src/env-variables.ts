// The environment variables that the commands read. One that is set but empty counts as unset.
const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'];

export function readEnv(name: string): string | undefined {
  return process.env[name]?.trim() || undefined;
}

export function readLogLevel(): string {
  const level = readEnv('DOD_LOG_LEVEL')?.toLowerCase() ?? 'info';
  if (!LEVELS.includes(level)) throw new Error(`DOD_LOG_LEVEL must be one of ${LEVELS.join(', ')}.`);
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
  throw new Error(`${name} must look like ${URL_FORMATS[name]}, with special characters percent-encoded.`);
}

export function requireServerUrlFromEnv(name: keyof typeof URL_FORMATS): string {
  const value = readServerUrlFromEnv(name);
  if (value) return value;
  throw new Error(`${name} is not set. Set it to ${URL_FORMATS[name]}, or run dod up, which starts its own servers.`);
}

export function readTokensFromEnv(): { adminToken: string | undefined; ingestToken: string | undefined } {
  const [adminToken, ingestToken] = ['DOD_ADMIN_TOKEN', 'DOD_INGEST_TOKEN'].map((name) => {
    const token = readEnv(name);
    if (token && /[^!-~]/.test(token)) throw new Error(`${name} goes in a header: use ASCII only, with no spaces.`);
    return token;
  });
  if (adminToken && adminToken === ingestToken) {
    throw new Error('DOD_ADMIN_TOKEN and DOD_INGEST_TOKEN must differ, or every sender of alerts would be an admin.');
  }
  return { adminToken, ingestToken };
}

export const NO_CLUSTER_WARNING = 'No cluster is configured, so alerts are not diagnosed or fixed. Set KUBECONFIG.';

/** How many Postgres connections a process may open. Two copies of each separate service then need 80 in all. */
export function readMaxPostgresConnections(serviceCount: number): number {
  const given = readEnv('DOD_POSTGRES_CONNECTIONS');
  if (given === undefined) return serviceCount === 1 ? 5 : 20;
  if (!/^\d{1,4}$/.test(given) || Number(given) < 2)
    throw new Error('DOD_POSTGRES_CONNECTIONS must be a whole number, at least 2.');
  return Number(given);
}
