// Credentials for services that run as separate processes: a Postgres role and a NATS user for each.
import { randomBytes } from 'node:crypto';
import { getNatsPermissions } from '@dod/bus';
import { readEnv } from '../env-variables.ts';
import { translate } from '../language.ts';
import { SERVICE_NAMES } from '../service-names.ts';

const CLIENTS = { POSTGRES: SERVICE_NAMES.filter((name) => name !== 'ingest'), NATS: SERVICE_NAMES };
type Server = keyof typeof CLIENTS;

/** Each service of a server, with the variable that holds its password there. */
function listPasswordVariables(server: Server): [service: string, name: string][] {
  return CLIENTS[server].map((service) => [
    service,
    `${server}_PASSWORD_${service.toUpperCase().replaceAll('-', '_')}`,
  ]);
}

/** Reads each service's password for a server from the environment. */
export function readServicePasswords(server: Server): Record<string, string> {
  const passwords: Record<string, string> = {};
  for (const [service, name] of listPasswordVariables(server)) {
    const password = readEnv(name);
    if (!password)
      throw new Error(
        translate(
          `${name} is not set. Make a set of passwords with: dod credentials`,
          `未设置 ${name}。生成一套密码：dod credentials`,
        ),
      );
    if (Object.values(passwords).includes(password))
      throw new Error(
        translate(
          `${name} is also the password of another service, so each could sign in as the other.`,
          `${name} 与另一个服务的密码相同，二者可以互相冒用。`,
        ),
      );
    passwords[service] = password;
  }
  return passwords;
}

export function printNewServiceCredentials(): void {
  const passwords = [...listPasswordVariables('POSTGRES'), ...listPasswordVariables('NATS')].map(([, name]) => name);
  const names = ['DOD_ADMIN_TOKEN', 'DOD_INGEST_TOKEN', 'DOD_REDACTION_KEY', 'POSTGRES_PASSWORD', ...passwords];
  process.stdout.write(names.map((name) => `${name}=${randomBytes(24).toString('hex')}\n`).join(''));
}

export function printNatsUsers(): void {
  const users = Object.entries(readServicePasswords('NATS')).map(([user, password]) => ({
    user,
    password,
    permissions: getNatsPermissions(user),
  }));
  process.stdout.write(`${JSON.stringify({ authorization: { users } }, null, 2)}\n`);
}
