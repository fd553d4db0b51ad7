import type {
  Endpoints,
  Ingress,
  NetworkPolicy,
  NetworkPolicyPeer,
  NetworkPolicyRule,
  Service,
} from '../../model/network.ts';
import {
  noneToNull,
  type ObjectFields,
  parseInteger,
  parseKubectlList,
  parseLabelSelector,
  parseOptionalSelector,
  splitOnce,
} from '../value-parsers.ts';
import { DescribeSection } from './section.ts';

export function parseService(object: DescribeSection): ObjectFields<Service> {
  const ports = object.parts.flatMap(({ key, value }, index) => {
    const [, name, port, protocol = 'TCP'] = (key === 'Port' && /^(?:(\S+)\s+)?(\d+)\/(\w+)$/.exec(value)) || [];
    const next = object.parts[index + 1];
    const target = next?.key === 'TargetPort' ? splitOnce(next.value, '/')[0] : undefined;
    return port ? [{ name: noneToNull(name) ?? undefined, port: Number(port), target, protocol }] : [];
  });
  return {
    selector: parseOptionalSelector(object.text('Selector')),
    type: object.text('Type'),
    ip: noneToNull(object.text('IP')),
    externalName: object.text('External Name') ?? null,
    ports,
  };
}

export function parseEndpoints(object: DescribeSection): ObjectFields<Endpoints> {
  const subsets = object.part('Subsets')?.parts;
  const addresses = (key: string): string[] | undefined =>
    subsets?.flatMap((part) => (part.key === key && parseKubectlList(part.value)) || []);
  return { ready: addresses('Addresses'), notReady: addresses('NotReadyAddresses') };
}

export function parseIngress(object: DescribeSection): ObjectFields<Ingress> {
  const routes: NonNullable<Ingress['routes']> = [];
  const add = (text: string, host?: string): void => {
    const [, path, service, port = ''] = /^(?:(\/\S*)\s+)?([a-z\d-]+):([\w-]+)/.exec(text) ?? [];
    if (service) routes.push({ host, path, service, port });
  };
  const fallback = object.text('Default backend') ?? '';
  // Older versions of kubectl make this one up when there is none.
  if (!fallback.startsWith('default-http-backend:80')) add(fallback);
  for (const { head, lines } of object.part('Rules')?.parts ?? []) {
    const [host] = splitOnce(head, ' ');
    // A rule for any host repeats the default back end when it has no paths.
    for (const line of lines) add(line.trim(), host === '*' ? undefined : host);
  }
  return { className: noneToNull(object.text('Ingress Class')), hasAddress: Boolean(object.text('Address')), routes };
}

function toPeer(peer: DescribeSection): NetworkPolicyPeer {
  const selector = (key: string): NetworkPolicyPeer['pods'] => {
    const text = peer.text(key);
    return text === undefined ? null : parseLabelSelector(text);
  };
  return {
    pods: selector('PodSelector'),
    namespaces: selector('NamespaceSelector'),
    cidr: peer.part('IPBlock')?.text('CIDR') ?? null,
  };
}

function toPort({ value }: DescribeSection): NetworkPolicyRule['ports'][number] {
  const [range, protocol] = splitOnce(value, '/');
  const [, first, last] = /^(\d+)-(\d+)$/.exec(range) ?? [];
  return { port: first ?? noneToNull(range) ?? undefined, endPort: parseInteger(last), protocol: protocol || 'TCP' };
}

function toRules(spec: DescribeSection, direction: string): NetworkPolicyRule[] | null {
  const lines = spec.part(`Allowing ${direction} traffic`)?.lines;
  if (!lines) return null;
  return lines
    .join('\n')
    .split(/^ *-{5,} *$/m)
    .map((rule) => new DescribeSection('', rule.split('\n')).parts)
    .filter((parts) => parts.some(({ key }) => key.startsWith('To Port')))
    .map((parts) => ({
      peers: parts.filter(({ key, value }) => (key === 'From' || key === 'To') && value === '').map(toPeer),
      ports: parts.filter(({ key, value }) => key.startsWith('To Port') && !value.startsWith('<any>')).map(toPort),
    }));
}

export function parseNetworkPolicy(object: DescribeSection): ObjectFields<NetworkPolicy> {
  const spec = object.part('Spec');
  const selector = spec?.text('PodSelector');
  if (!spec || selector === undefined) return {};
  return { selector: parseLabelSelector(selector), ingress: toRules(spec, 'ingress'), egress: toRules(spec, 'egress') };
}
