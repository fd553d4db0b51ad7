// A gateway's routes, from the places and notations in which they are commonly written.

import { groupBy } from '@dod/runtime';
import { parseHostsAndPorts } from '../../graph/addresses.ts';
import type { ConfigSetting } from '../../types/index.ts';

export interface GatewayRoute {
  /** What it is called, and what it matches: either may name the service that it is for. */
  id: string | undefined;
  paths: string[];
  host: string;
  setting: ConfigSetting;
}

/** `routes[0].uri=`, `ROUTES_0_URI=` and `routes.cart.url=`. */
const PROPERTY = /routes(?:\[(\d+)\]|[._]([a-z0-9-]+))[._]+([a-z-]+)[\w.[\]]{0,40} ?[=:] ?(\S+)/gi;
/** Where one route of a YAML or JSON list, or of an nginx server, begins. */
const START = /(?=^[ \t]*- +(?:id|uri|name):)|(?=\{\s{0,40}"(?:id|uri)")|(?=\blocation\s)/m;

const hostIn = (uri: string): string | undefined =>
  parseHostsAndPorts(uri.replace(/\$\{\w+:([^}]*)\}/g, '$1'))[0]?.host;
const pathsIn = (text: string): string[] => text.match(/(?<![:/\w])\/[\w/.*-]+/g) ?? [];

function fromProperties(settings: ConfigSetting[]): GatewayRoute[] {
  const properties = settings.flatMap((setting) =>
    [...(setting.origin === 'env' ? `${setting.name}=${setting.value}` : setting.value).matchAll(PROPERTY)].map(
      ([, index, name, field = '', value = '']) => ({
        key: index ?? name ?? '',
        field: field.toLowerCase(),
        value,
        setting,
      }),
    ),
  );
  return [...groupBy(properties, ({ key }) => key)].flatMap(([key, fields]) => {
    const uri = fields.find(({ field }) => /^ur[il]$/.test(field));
    const host = uri && hostIn(uri.value);
    const id = fields.find(({ field }) => field === 'id')?.value ?? (/^\d+$/.test(key) ? undefined : key);
    const paths = fields
      .filter(({ field }) => /^(?:predicates|path)$/.test(field))
      .flatMap(({ value }) => pathsIn(value));
    return uri && host ? [{ id, paths, host, setting: uri.setting }] : [];
  });
}

function fromBlocks(setting: ConfigSetting): GatewayRoute[] {
  if (!/ur[il]|_pass/.test(setting.value)) return [];
  return `\n${setting.value}`
    .replace(/^[ \t]*#.*/gm, '')
    .split(START)
    .slice(1)
    .flatMap((block) => {
      const host = hostIn(/(?:\bur[il]"?: *|\b(?:proxy|grpc)_pass +)(\S+)/.exec(block)?.[1] ?? '');
      const id = /\bid"?: *["']?([\w.-]+)/.exec(block)?.[1];
      const matched =
        /(?:\bPath=|^location +(?:[=^~*]+ +)?|\b(?:path|pattern|prefix)"?: *)(\S+)/.exec(block)?.[1] ?? '';
      return host ? [{ id, paths: pathsIn(matched), host, setting }] : [];
    });
}

export const parseGatewayRoutes = (settings: ConfigSetting[]): GatewayRoute[] => [
  ...fromProperties(settings),
  ...settings.flatMap(fromBlocks),
];
