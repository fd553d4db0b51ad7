import { createHash } from 'node:crypto';
import type { Redact } from '@dod/observations';
import type * as k8s from '@kubernetes/client-node';
import type { Container, EnvVar, PodAffinityTerm, PodSpec, Probe, Volume } from '../../model/pod.ts';
import type { PodTemplate } from '../../model/workload.ts';
import { toLabelSelector } from './common-fields.ts';
import { isSameJson } from './is-same-json.ts';

function toProbe(probe: k8s.V1Probe | undefined, redact: Redact): Probe | undefined {
  if (!probe) return undefined;
  const { httpGet, tcpSocket, grpc, exec } = probe;
  const web = httpGet?.scheme === 'HTTPS' ? 'https' : 'http';
  const target = httpGet?.path ?? exec?.command?.join(' ');
  return {
    protocol: (httpGet && web) ?? (tcpSocket && 'tcp') ?? (grpc && 'grpc') ?? 'exec',
    port: (httpGet ?? tcpSocket ?? grpc)?.port.toString(),
    target: target && redact(target),
    delaySeconds: probe.initialDelaySeconds ?? 0,
    timeoutSeconds: probe.timeoutSeconds ?? 1,
    periodSeconds: probe.periodSeconds ?? 10,
    failureThreshold: probe.failureThreshold ?? 3,
  };
}

function toEnvVar({ name, value = '', valueFrom }: k8s.V1EnvVar, redact: Redact): EnvVar {
  if (!valueFrom) return { name, value: redact(value, name) };
  const { configMapKeyRef, secretKeyRef, fieldRef, resourceFieldRef } = valueFrom;
  const keyed = configMapKeyRef ?? secretKeyRef;
  if (!keyed) return { name, from: { kind: 'Field', name: fieldRef?.fieldPath ?? resourceFieldRef?.resource ?? '' } };
  return { name, from: { kind: secretKeyRef ? 'Secret' : 'ConfigMap', name: keyed.name ?? '', key: keyed.key } };
}

function toHook({ exec, httpGet, sleep }: k8s.V1LifecycleHandler, redact: Redact): string {
  return redact(exec?.command?.join(' ') ?? httpGet?.path ?? `sleep ${sleep?.seconds}`);
}

function toMounts({ volumeMounts }: k8s.V1Container): Container['mounts'] {
  return (volumeMounts ?? []).map(({ name, mountPath, subPath, readOnly = false }) => ({
    volume: name,
    path: mountPath,
    subPath,
    readOnly,
  }));
}

function toContainer(raw: k8s.V1Container, role: Container['role'], pod: k8s.V1PodSpec, redact: Redact): Container {
  // Joined before it is redacted, as a password is often the argument after its flag.
  const command = [...(raw.command ?? []), ...(raw.args ?? [])].join(' ');
  return {
    name: raw.name,
    role,
    image: raw.image && redact(raw.image),
    command: command ? redact(command) : null,
    env: (raw.env ?? []).map((variable) => toEnvVar(variable, redact)),
    envFrom: (raw.envFrom ?? []).map(({ configMapRef, secretRef }) => ({
      kind: secretRef ? 'Secret' : 'ConfigMap',
      name: (secretRef ?? configMapRef)?.name ?? '',
    })),
    ports: (raw.ports ?? []).map(({ name = null, containerPort, protocol = 'TCP', hostPort }) => ({
      name,
      port: containerPort,
      protocol,
      hostPort,
    })),
    limits: raw.resources?.limits ?? {},
    requests: raw.resources?.requests ?? {},
    probes: {
      liveness: toProbe(raw.livenessProbe, redact),
      readiness: toProbe(raw.readinessProbe, redact),
      startup: toProbe(raw.startupProbe, redact),
    },
    hooks: {
      postStart: raw.lifecycle?.postStart && toHook(raw.lifecycle.postStart, redact),
      preStop: raw.lifecycle?.preStop && toHook(raw.lifecycle.preStop, redact),
    },
    runAsUser: raw.securityContext?.runAsUser ?? pod.securityContext?.runAsUser ?? null,
    readOnlyRoot: raw.securityContext?.readOnlyRootFilesystem ?? false,
    mounts: toMounts(raw),
  };
}

function toVolume({ name, ...source }: k8s.V1Volume): Volume {
  const { configMap, secret, persistentVolumeClaim, projected, emptyDir } = source;
  const named = (kind: Volume['from'][number]['kind'], name: string | undefined): Volume['from'] =>
    name ? [{ kind, name }] : [];
  return {
    name,
    type: Object.keys(source)[0],
    sizeLimit: emptyDir?.sizeLimit,
    from: [
      ...named('ConfigMap', configMap?.name),
      ...named('Secret', secret?.secretName),
      ...named('PersistentVolumeClaim', persistentVolumeClaim?.claimName),
      ...(projected?.sources ?? []).flatMap((part) => [
        ...named('ConfigMap', part.configMap?.name),
        ...named('Secret', part.secret?.name),
      ]),
    ],
  };
}

function toAffinityTerm({ labelSelector = {}, topologyKey }: k8s.V1PodAffinityTerm): PodAffinityTerm {
  return { selector: toLabelSelector(labelSelector), topologyKey };
}

function toSchedulingRules(spec: k8s.V1PodSpec): Partial<PodSpec> {
  const { nodeAffinity, podAffinity, podAntiAffinity } = spec.affinity ?? {};
  return {
    nodeSelector: spec.nodeSelector ?? {},
    tolerations: (spec.tolerations ?? []).map(({ key, operator, value, effect }) => ({ key, operator, value, effect })),
    nodeAffinity: (nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.nodeSelectorTerms ?? []).map(
      ({ matchExpressions = [], matchFields = [] }) =>
        toLabelSelector({ matchExpressions: [...matchExpressions, ...matchFields] }),
    ),
    podAffinity: (podAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []).map(toAffinityTerm),
    podAntiAffinity: (podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? []).map(toAffinityTerm),
    spread: (spec.topologySpreadConstraints ?? [])
      .filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule')
      .map((term) => ({ ...toAffinityTerm(term), maxSkew: term.maxSkew })),
    scheduler: spec.schedulerName ?? 'default-scheduler',
    schedulingGates: (spec.schedulingGates ?? []).map(({ name }) => name),
  };
}

/** The spec of the pod that was listed just before, which is most often another replica of the same workload. */
export interface PreviousPodSpec {
  raw: k8s.V1PodSpec;
  converted: PodSpec;
}

/** Replicas differ in the name of their token's volume, and seldom in anything else of a container. */
function findSameContainer(raw: k8s.V1Container, pod: k8s.V1PodSpec, previous: PreviousPodSpec): Container | undefined {
  const earlier = previous.raw.containers?.find(({ name }) => name === raw.name);
  const converted = previous.converted.containers.find(({ name }) => name === raw.name);
  const isSame =
    pod.securityContext?.runAsUser === previous.raw.securityContext?.runAsUser &&
    isSameJson(raw, earlier, 'volumeMounts') &&
    // A redactor learns the secrets in variables, and may then find them in other text of the container.
    converted?.env?.every(({ value }, index) => !value || value === raw.env?.[index]?.value);
  if (!isSame || !converted) return undefined;
  return isSameJson(raw.volumeMounts, earlier?.volumeMounts) ? converted : { ...converted, mounts: toMounts(raw) };
}

/** Whatever is the same as in `previous` is shared with it, which saves most of the time and memory of a large list. */
export function toPodSpec(
  spec: k8s.V1PodSpec = { containers: [] },
  redact: Redact,
  previous?: PreviousPodSpec,
): PodSpec {
  const { nameservers = [], searches = [] } = spec.dnsConfig ?? {};
  return {
    containers: [
      ...(spec.initContainers ?? []).map((one) =>
        toContainer(one, one.restartPolicy === 'Always' ? 'sidecar' : 'init', spec, redact),
      ),
      ...(spec.containers ?? []).map(
        (one) => (previous && findSameContainer(one, spec, previous)) ?? toContainer(one, 'main', spec, redact),
      ),
    ],
    volumes:
      previous && isSameJson(spec.volumes, previous.raw.volumes)
        ? previous.converted.volumes
        : (spec.volumes ?? []).map(toVolume),
    serviceAccount: spec.serviceAccountName ?? 'default',
    imagePullSecrets: (spec.imagePullSecrets ?? []).map(({ name = '' }) => name),
    ...toSchedulingRules(spec),
    dns: { policy: spec.dnsPolicy ?? 'ClusterFirst', nameservers, searches },
    hostAliases: (spec.hostAliases ?? []).map(({ ip, hostnames = [] }) => ({ ip, hostnames })),
    hostNetwork: spec.hostNetwork ?? false,
    fsGroup: spec.securityContext?.fsGroup ?? null,
    gracePeriodSeconds: spec.terminationGracePeriodSeconds ?? 30,
  };
}

/** The values are hashed: they are only compared, and redaction could miss a secret in them. */
function hashSpecFields(spec: k8s.V1PodSpec | undefined): Record<string, string> {
  const { containers = [], initContainers = [], ...rest } = spec ?? {};
  const entries = [
    ...Object.entries(rest),
    ...[...initContainers, ...containers].flatMap(({ name, ...container }) =>
      Object.entries(container).map(([field, value]) => [`${name}.${field}`, value] as const),
    ),
  ];
  return Object.fromEntries(
    entries.map(([path, value]) => [path, createHash('sha256').update(JSON.stringify(value)).digest('base64')]),
  );
}

export function toPodTemplate(template: k8s.V1PodTemplateSpec | undefined, redact: Redact): PodTemplate {
  const { metadata, spec } = template ?? {};
  return {
    ...toPodSpec(spec, redact),
    labels: metadata?.labels ?? {},
    // This is computed on demand, because few templates are ever compared.
    get fields() {
      return hashSpecFields(spec);
    },
  };
}
