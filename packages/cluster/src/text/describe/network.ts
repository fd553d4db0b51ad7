import type { Endpoints, Ingress, NetworkPolicy, Peer, Service, TrafficRule } from '../../model/network.ts';
import { type Facts, orNull, selectorOrNull, splitAt, toList, toNumber, toSelector } from '../values.ts';
import { Section } from './section.ts';

export function toService(object: Section): Facts<Service> {
  const ports = object.parts.flatMap(({ key, value }, index) => {
    const [, name, port, protocol = 'TCP'] = (key === 'Port' && /^(?:(\S+)\s+)?(\d+)\/(\w+)$/.exec(value)) || [];
    const next = object.parts[index + 1];
    const target = next?.key === 'TargetPort' ? splitAt(next.value, '/')[0] : undefined;
    return port ? [{ name: orNull(name) ?? undefined, port: Number(port), target, protocol }] : [];
  });
  return {
    selector: selectorOrNull(object.text('Selector')),
    type: object.text('Type'),
    ip: orNull(object.text('IP')),
    externalName: object.text('External Name') ?? null,
    ports,
  };
}

export function toEndpoints(object: Section): Facts<Endpoints> {
  const subsets = object.part('Subsets')?.parts;
  const addresses = (key: string): string[] | undefined =>
    subsets?.flatMap((part) => (part.key === key && toList(part.value)) || []);
  return { ready: addresses('Addresses'), notReady: addresses('NotReadyAddresses') };
}

export function toIngress(object: Section): Facts<Ingress> {
  const routes: NonNullable<Ingress['routes']> = [];
  const add = (text: string, host?: string): void => {
    const [, path, service, port = ''] = /^(?:(\/\S*)\s+)?([a-z\d-]+):([\w-]+)/.exec(text) ?? [];
    if (service) routes.push({ host, path, service, port });
  };
  const fallback = object.text('Default backend') ?? '';
  // Older versions of kubectl make this one up when there is none.
  if (!fallback.startsWith('default-http-backend:80')) add(fallback);
  for (const { head, lines } of object.part('Rules')?.parts ?? []) {
    const [host] = splitAt(head, ' ');
    // A rule for any host repeats the default back end when it has no paths.
    for (const line of lines) add(line.trim(), host === '*' ? undefined : host);
  }
  return { className: orNull(object.text('Ingress Class')), hasAddress: Boolean(object.text('Address')), routes };
}

function toPeer(peer: Section): Peer {
  const selector = (key: string): Peer['pods'] => {
    const text = peer.text(key);
    return text === undefined ? null : toSelector(text);
  };
  return {
    pods: selector('PodSelector'),
    namespaces: selector('NamespaceSelector'),
    cidr: peer.part('IPBlock')?.text('CIDR') ?? null,
  };
}

function toPort({ value }: Section): TrafficRule['ports'][number] {
  const [range, protocol] = splitAt(value, '/');
  const [, first, last] = /^(\d+)-(\d+)$/.exec(range) ?? [];
  return { port: first ?? orNull(range) ?? undefined, endPort: toNumber(last), protocol: protocol || 'TCP' };
}

function toRules(spec: Section, direction: string): TrafficRule[] | null {
  const lines = spec.part(`Allowing ${direction} traffic`)?.lines;
  if (!lines) return null;
  return lines
    .join('\n')
    .split(/^ *-{5,} *$/m)
    .map((rule) => new Section('', rule.split('\n')).parts)
    .filter((parts) => parts.some(({ key }) => key.startsWith('To Port')))
    .map((parts) => ({
      peers: parts.filter(({ key, value }) => (key === 'From' || key === 'To') && value === '').map(toPeer),
      ports: parts.filter(({ key, value }) => key.startsWith('To Port') && !value.startsWith('<any>')).map(toPort),
    }));
}

export function toNetworkPolicy(object: Section): Facts<NetworkPolicy> {
  const spec = object.part('Spec');
  const selector = spec?.text('PodSelector');
  if (!spec || selector === undefined) return {};
  return { selector: toSelector(selector), ingress: toRules(spec, 'ingress'), egress: toRules(spec, 'egress') };
}
