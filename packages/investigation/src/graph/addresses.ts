// The hosts and ports that a text or a setting names.
import type { ConfigSetting, ConfiguredEndpoint, Endpoint } from '../types/index.ts';

const DEFAULT_PORTS: Record<string, number> = {
  http: 80,
  https: 443,
  mysql: 3306,
  mariadb: 3306,
  postgres: 5432,
  postgresql: 5432,
  redis: 6379,
  mongodb: 27017,
  amqp: 5672,
};

const HOST = String.raw`(?<host>[a-z0-9][a-z0-9.-]{0,252})(?![\w.$\{-])`;
const PORT = String.raw`(?<port>\d{2,5})(?![\w-]|[.:]\d)`;
const ADDRESS_PATTERNS = [
  String.raw`\b(?<scheme>[a-z][a-z0-9]{1,15}):///?(?:[^\s/@]{0,200}@)?${HOST}(?::${PORT})?`,
  String.raw`(?<![\w./:$\{-])(?=[a-z]|\d{1,3}\.\d{1,3}\.\d)${HOST}:${PORT}`,
  String.raw`\b(?:nc(?: -[a-z]{1,4}(?: ?\d{1,3})?){0,4}|telnet) ${HOST} ${PORT}`,
  String.raw`(?:\bnslookup |\s-h |\bhost(?:name)?["']?(?:=|: | = )["']?|--host )${HOST}(?!:)(?:["']?[\s;,]{1,20}["']?(?:-p |--port[ =]|port["']?(?:=|: | = ))${PORT})?`,
].map((form) => new RegExp(form, 'gi'));

const HOST_VARIABLE = /^(.*?)(?:HOST(?:NAME)?|ADDR(?:ESS)?|SERVER|ENDPOINT|BROKER|UPSTREAM|UR[LI])(?:E?S)?$/i;
const NOT_A_DEPENDENCY = /LISTEN|BIND|ADVERTISE|NO_PROXY|ALLOWED|ORIGIN|CORS|PUBLIC|IMAGE|VERSION|^HOST(?:NAME)?$/i;
const NOT_A_HOST = /^(?:localhost|127\..*|0\.0\.0\.0|true|false|none|null|\d+)$/;

export function parseHostsAndPorts(text: string): Endpoint[] {
  // Most settings are single words or numbers, which no pattern can match.
  if (!/[:=\s]/.test(text)) return [];
  return ADDRESS_PATTERNS.flatMap((form) => [...text.matchAll(form)])
    .map(({ groups: { scheme = '', host = '', port } = {} }) => ({
      host: host.toLowerCase().replace(/\.$/, ''),
      port: port ? Number(port) : DEFAULT_PORTS[scheme.toLowerCase()],
      isImplied: !port,
    }))
    .filter(({ host }) => !NOT_A_HOST.test(host));
}

export function findAddressesInSettings(settings: ConfigSetting[]): ConfiguredEndpoint[] {
  const variables = new Map(
    settings.filter(({ origin }) => origin === 'env').map((one) => [one.name.toUpperCase(), one]),
  );
  const expanded = (value: string): string =>
    value.replace(/\$[({]?(\w+)[)}]?/g, (whole, name: string) => variables.get(name.toUpperCase())?.value ?? whole);

  return settings.flatMap((setting): ConfiguredEndpoint[] => {
    const { origin, name } = setting;
    if (origin === 'env' && NOT_A_DEPENDENCY.test(name)) return [];
    const value = expanded(setting.value).replace(/^[ \t]*#.*/gm, '');
    const written = parseHostsAndPorts(value).map((endpoint) => ({ ...endpoint, setting }));
    const prefix = origin === 'env' ? HOST_VARIABLE.exec(name)?.[1] : undefined;
    if (written.length > 0 || prefix === undefined) return written;

    const portSetting = variables.get(`${prefix.toUpperCase()}PORT`);
    return value
      .toLowerCase()
      .split(',')
      .map((host) => host.trim())
      .filter((host) => /^[a-z0-9][a-z0-9._-]*$/.test(host) && !NOT_A_HOST.test(host))
      .map((host) => ({ host, port: Number(portSetting?.value) || undefined, setting, portSetting }));
  });
}
