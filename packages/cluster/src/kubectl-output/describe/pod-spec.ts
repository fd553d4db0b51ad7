import type { Redact } from '@dod/observations';
import type { ConfigMapOrSecretRef, Container, EnvVar, PodSpec, Probe, Volume } from '../../model/pod.ts';
import type { PodTemplate } from '../../model/workload.ts';
import { parseInteger, parseLabelSelector, parseLabels, splitOnce } from '../value-parsers.ts';
import type { DescribeSection } from './section.ts';

const VOLUME_SOURCES: Record<string, Volume['from'][number]['kind']> = {
  ConfigMapName: 'ConfigMap',
  SecretName: 'Secret',
  ClaimName: 'PersistentVolumeClaim',
};

function toProbe(text: string | undefined, redact: Redact): Probe | undefined {
  if (!text) return undefined;
  const end = text.lastIndexOf(' delay=');
  const [handler, address] = splitOnce(end === -1 ? text : text.slice(0, end), ' ');
  const setting = (name: string): number | undefined => parseInteger(splitOnce(text.slice(end), `${name}=`)[1]);
  const timing = {
    delaySeconds: setting('delay') ?? 0,
    timeoutSeconds: setting('timeout') ?? 1,
    periodSeconds: setting('period') ?? 10,
    failureThreshold: setting('#failure') ?? setting('failureThreshold') ?? 3,
  };
  if (handler === 'exec') return { protocol: 'exec', target: redact(address.slice(1, -1)), ...timing };
  const [, scheme, port, path] = /^(?:(https?):\/\/)?[^:/]*:([\w-]+)(\S*)/.exec(address) ?? [];
  if (!scheme) return { protocol: handler === 'grpc' ? 'grpc' : 'tcp', port, ...timing };
  // kubectl escapes the path as it prints it, query and all.
  return {
    protocol: scheme === 'https' ? 'https' : 'http',
    port,
    target: redact((path || '/').replace('%3F', '?')),
    ...timing,
  };
}

function toEnvVar({ key: name, items }: DescribeSection, redact: Redact): EnvVar {
  const value = items.join('\n');
  const [, key, store, source = ''] =
    /^<set to the key '([^']*)' (in secret|of config map) '([^']*)'>/.exec(value) ?? [];
  if (store) return { name, from: { kind: store === 'in secret' ? 'Secret' : 'ConfigMap', name: source, key } };
  const [, field, resource] = /\((?:v1:([^()]+)|((?:limits|requests)\.[\w-]+))\)$/.exec(value) ?? [];
  const from = field ?? resource;
  return from ? { name, from: { kind: 'Field', name: from } } : { name, value: redact(value, name) };
}

function toReference(line: string): ConfigMapOrSecretRef {
  const [name = '', kind] = line.split(/\s+/);
  return { kind: kind === 'Secret' ? 'Secret' : 'ConfigMap', name };
}

/** Older versions of kubectl leave out the names of ports. */
function toPorts(container: DescribeSection): Container['ports'] {
  const listed = (key: string): string[] => (container.text(key) ?? container.text(`${key}s`))?.split(',') ?? [];
  const hostPorts = listed('Host Port');
  return listed('Port').flatMap((text, index) => {
    const [, port, protocol = 'TCP', name] = /^ ?(\d+)\/(\w+)(?: \((.+)\))?/.exec(text) ?? [];
    return port ? [{ name, port: Number(port), protocol, hostPort: parseInteger(hostPorts[index]) || undefined }] : [];
  });
}

function toMounts(lines: string[]): Container['mounts'] {
  return lines.flatMap((line) => {
    const [path, rest] = splitOnce(line, ' from ');
    const [, volume, mode, subPath] = /^(\S+) \((r[ow])(?:,path="(.*)")?/.exec(rest) ?? [];
    return volume ? [{ volume, path, subPath, readOnly: mode === 'ro' }] : [];
  });
}

function toContainer(container: DescribeSection, role: Container['role'], redact: Redact): Container {
  const items = (key: string): string[] => container.part(key)?.items ?? [];
  const command = [...items('Command'), ...items('Args')].join(' ');
  const image = container.text('Image');
  const probes = {
    liveness: toProbe(container.text('Liveness'), redact),
    readiness: toProbe(container.text('Readiness'), redact),
    startup: toProbe(container.text('Startup'), redact),
  };
  return {
    name: container.key,
    // Of init containers, only sidecars may have probes.
    role: role === 'init' && Object.values(probes).some(Boolean) ? 'sidecar' : role,
    image: image && redact(image),
    command: command ? redact(command) : null,
    env: container.part('Environment')?.parts.map((variable) => toEnvVar(variable, redact)),
    envFrom: items('Environment Variables from').map(toReference),
    ports: toPorts(container),
    limits: container.pairs('Limits'),
    requests: container.pairs('Requests'),
    probes,
    mounts: toMounts(items('Mounts')),
  };
}

function toVolume(volume: DescribeSection): Volume {
  const [type] = splitOnce(volume.text('Type') ?? '', ' ');
  const sizeLimit = volume.text('SizeLimit');
  return {
    name: volume.key,
    type: type.replace(/^[A-Z]+$|^[A-Z]/, (start) => start.toLowerCase()) || undefined,
    sizeLimit: sizeLimit?.startsWith('<') ? undefined : sizeLimit,
    from: volume.parts.flatMap(({ key, value }) => {
      const kind =
        key === 'Name' && type === 'ConfigMap' ? type : Object.hasOwn(VOLUME_SOURCES, key) && VOLUME_SOURCES[key];
      return kind ? [{ kind, name: value }] : [];
    }),
  };
}

/** From `key=value:NoSchedule op=Exists for 300s`, where every part is optional. */
function toToleration(line: string): NonNullable<PodSpec['tolerations']>[number] {
  const [rule] = splitOnce(line.replace(/(?:^| )op=Exists/, ' '), ' for ');
  const [pair, effect] = splitOnce(rule, ':');
  const [key, value] = splitOnce(pair, '=');
  return {
    key: key || undefined,
    operator: line.includes('op=Exists') ? 'Exists' : 'Equal',
    value: value || undefined,
    effect: effect || undefined,
  };
}

function toSpread(line: string): NonNullable<PodSpec['spread']> {
  const [, topologyKey, skew, selector = ''] =
    /^([^\s:]+):DoNotSchedule when max skew (\d+) is exceeded(?: for selector (.*))?/.exec(line) ?? [];
  return topologyKey ? [{ topologyKey, maxSkew: Number(skew), selector: parseLabelSelector(selector) }] : [];
}

/** `describe` never shows affinity, security contexts, hooks, DNS settings or pull secrets, so those stay unknown. */
export function parsePodSpec(pod: DescribeSection, redact: Redact): PodSpec | undefined {
  const containers = (key: string, role: Container['role']): Container[] =>
    pod.part(key)?.parts.map((container) => toContainer(container, role, redact)) ?? [];
  if (!pod.part('Containers')) return undefined;
  return {
    containers: [...containers('Init Containers', 'init'), ...containers('Containers', 'main')],
    volumes: pod.part('Volumes')?.parts.map(toVolume),
    serviceAccount: pod.text('Service Account'),
    nodeSelector: parseLabels(pod.text('Node-Selectors')),
    tolerations: pod.part('Tolerations')?.items.map(toToleration),
    spread: pod.part('Topology Spread Constraints')?.items.flatMap(toSpread) ?? [],
  };
}

export function parsePodTemplate(owner: DescribeSection, redact: Redact): PodTemplate | undefined {
  const template = owner.part('Pod Template');
  const spec = template && parsePodSpec(template, redact);
  return (
    spec && { ...spec, serviceAccount: spec.serviceAccount ?? 'default', labels: parseLabels(template.text('Labels')) }
  );
}
