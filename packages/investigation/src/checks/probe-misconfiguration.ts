// Finds out whether a failing probe uses the wrong port or the wrong protocol.

import { type ClusterEvent, type Container, findContainer, matchesSelector, type Pod, type Probe } from '@dod/cluster';
import { findListeningPorts } from '@dod/logs';
import type { UnverifiedQuote } from '@dod/observations';
import type { Certainty, ClusterSnapshot, Workload } from '../types/index.ts';
import { quoteEvidence } from './evidence-quotes.ts';
import { commandOrEnvMentionsPort, listConfiguredListenPorts, resolveContainerPort } from './listening-ports.ts';
import { listProbeFailureEvents, type ProbedContainer, type ProbeKind } from './probe-failures.ts';

export interface FailingProbe extends ProbedContainer {
  snapshot: ClusterSnapshot;
  workload: Workload;
  pod: Pod;
  spec: Container;
  kind: ProbeKind;
  probe: Probe;
  failures: ClusterEvent[];
}

export type AppProtocol = 'grpc' | 'http' | 'https' | 'other';

export type ProbeMisconfiguration = { certainty: Certainty; evidence: UnverifiedQuote[] } & (
  | { is: 'port'; serves: number | undefined }
  | { is: 'protocol'; speaks: AppProtocol }
  | { is: 'redirect'; to: string; changesProtocol: boolean; error: string }
);

/** One piece of evidence about the port, and perhaps the protocol, that the container serves. */
interface PortHint {
  by: 'log' | 'passing probe' | 'setting' | 'declaration' | 'earlier probe' | 'failing probe';
  port: number | undefined;
  speaks?: AppProtocol | undefined;
  evidence?: UnverifiedQuote[];
}

export const CONNECTION_REFUSED_PATTERN = /connection refused/;
/** Something accepted the connection, so the port is a real one. */
const ACCEPTED =
  /statuscode|malformed HTTP|HTTP response to|tls: |\bEOF\b|connection reset|responded with|rpc |grpc health/;
/** A status that a server gives to a request that it has understood. */
export const PROBE_UNDERSTOOD_PATTERN = /statuscode: (?!400|415|426|505)|responded with/;
/** These may serve TLS, but never gRPC. */
const WEB_SERVER = /\b(?:httpd|http\.server|gunicorn|uvicorn|flask)\b/;
/** MySQL, Postgres, AMQP, Redis, Memcached and MongoDB. */
const DATA_STORE_PORTS = new Set([3306, 5432, 5672, 6379, 11_211, 27_017]);
const PROTOCOL_ERRORS: [AppProtocol, RegExp][] = [
  ['https', /malformed HTTP [\w ]+"\\x15\\x03|HTTP request (?:was sent )?to (?:an )?HTTPS/],
  ['grpc', /malformed HTTP [\w ]+"\\x00\\x00|HTTP\/2 only endpoint/],
  ['http', /HTTP response to HTTPS client|PRI \* HTTP\/2|frame too large|looked like an HTTP\/1\.1 header/],
  ['other', /malformed HTTP|does not look like a TLS handshake|error reading server preface/],
];

const getProbeProtocol = ({ protocol }: Probe): AppProtocol | undefined =>
  protocol === 'tcp' || protocol === 'exec' ? undefined : protocol;

function guessProtocol(port: number | undefined, name = ''): AppProtocol | undefined {
  if (port && DATA_STORE_PORTS.has(port)) return 'other';
  return /(?:^|-)(grpc|https|http)(?:-|$)/.exec(name)?.[1] as AppProtocol | undefined;
}

function listOtherProbeHints(failing: FailingProbe): PortHint[] {
  const { spec, status, kind } = failing;
  return (['readiness', 'liveness', 'startup'] as const).flatMap((other): PortHint[] => {
    const probe = spec.probes?.[other];
    if (!probe || other === kind) return [];
    const passes =
      other === 'readiness' ? status.ready : kind !== 'startup' && !listProbeFailureEvents(other, failing).length;
    const by = passes ? 'passing probe' : 'failing probe';
    return [{ by, port: resolveContainerPort(probe.port, spec), speaks: getProbeProtocol(probe) }];
  });
}

function listPortHints(failing: FailingProbe): PortHint[] {
  const { snapshot, workload, pod, spec, kind, logs } = failing;
  const earlier = findContainer(workload.revisions[1]?.template, spec.name)?.probes?.[kind];
  const routed = (snapshot.listed('Service', pod.namespace) ?? [])
    .filter(({ selector }) => selector && pod.labels && matchesSelector(selector, pod.labels))
    .flatMap(({ ports }) => ports ?? []);
  const served = WEB_SERVER.test(spec.command ?? '') && spec.probes?.[kind]?.protocol === 'grpc' ? 'http' : undefined;
  const declared = (port: number | undefined, name?: string): PortHint => ({
    by: 'declaration',
    port,
    speaks: guessProtocol(port, name),
  });
  return [
    ...logs.flatMap((log) =>
      findListeningPorts(log).map(
        ({ port, protocol, line }): PortHint => ({
          by: 'log',
          port,
          speaks: protocol,
          evidence: quoteEvidence(log, line),
        }),
      ),
    ),
    ...listConfiguredListenPorts(spec).map((port): PortHint => ({ by: 'setting', port, speaks: served })),
    ...listOtherProbeHints(failing),
    ...(spec.ports ?? []).map(({ port, name }) => declared(port, name ?? undefined)),
    ...routed.map(({ target, port, name }) => declared(resolveContainerPort(target ?? String(port), spec), name)),
    ...(earlier
      ? [
          {
            by: 'earlier probe' as const,
            port: resolveContainerPort(earlier.port, spec),
            speaks: getProbeProtocol(earlier),
          },
        ]
      : []),
  ].filter(({ port }) => port !== undefined);
}

function findWrongPort(
  { pod, spec, probe, failures }: FailingProbe,
  hints: PortHint[],
): ProbeMisconfiguration | undefined {
  const port = resolveContainerPort(probe.port, spec);
  const elsewhere = hints.filter((one) => one.port !== port);
  const serving = elsewhere.find(({ by }) => by !== 'failing probe') ?? elsewhere[0];
  const defect = { is: 'port' as const, serves: serving?.port, evidence: serving?.evidence ?? [] };
  if (port === undefined) {
    return failures.some(({ message }) => /errored/.test(message)) ? { ...defect, certainty: 'confirmed' } : undefined;
  }
  if (!serving || failures.some(({ message }) => ACCEPTED.test(message))) return undefined;

  const sources = new Set(hints.filter((one) => one.port === port).map(({ by }) => by));
  const isNeighbours = pod.spec?.containers.some((one) => one !== spec && one.ports?.some((its) => its.port === port));
  if (isNeighbours || sources.has('log') || sources.has('passing probe') || sources.has('setting')) return undefined;
  if (!sources.has('declaration') && !commandOrEnvMentionsPort(spec, port))
    return { ...defect, certainty: failures.length > 0 ? 'confirmed' : 'strong' };
  // A declared port may be wrong, so evidence from the program itself overrides it.
  const isContradicted =
    ['log', 'setting', 'passing probe'].includes(serving.by) &&
    CONNECTION_REFUSED_PATTERN.test(failures.at(-1)?.message ?? '');
  return isContradicted ? { ...defect, certainty: 'strong' } : undefined;
}

function findWrongProtocol(
  { spec, probe, failures, logs }: FailingProbe,
  hints: PortHint[],
): ProbeMisconfiguration | undefined {
  const probed = getProbeProtocol(probe);
  if (!probed || failures.some(({ message }) => PROBE_UNDERSTOOD_PATTERN.test(message))) return undefined;
  const here = hints.filter(({ port, speaks }) => speaks && port === resolveContainerPort(probe.port, spec));
  const other = here.find(({ speaks }) => speaks !== probed);
  const reported = failures.map(({ message }) => message).join('\n');

  // The kubelet reports neither the body of a 400 nor why gRPC could not connect, but the server may log it.
  const output = /statuscode: 400|failed to connect service/.test(reported)
    ? [reported, ...logs.flatMap(({ lines }) => lines)].join('\n')
    : reported;
  const [shown] = PROTOCOL_ERRORS.find(([speaks, sign]) => speaks !== probed && sign.test(output)) ?? [];
  if (shown) {
    return {
      is: 'protocol',
      speaks: (shown === 'other' && other?.speaks) || shown,
      certainty: 'confirmed',
      evidence: [],
    };
  }
  if (!other?.speaks || CONNECTION_REFUSED_PATTERN.test(failures.at(-1)?.message ?? '')) return undefined;
  if (here.some(({ by, speaks }) => speaks === probed && (by === 'log' || by === 'passing probe'))) return undefined;
  // The name of a port is often chosen carelessly.
  const certainty = other.by === 'declaration' ? 'likely' : 'confirmed';
  return { is: 'protocol', speaks: other.speaks, certainty, evidence: other.evidence ?? [] };
}

/** The kubelet follows a redirect to the same host, and its error then names a URL that the probe never asked for. */
function findRedirect({ spec, probe, failures }: FailingProbe): ProbeMisconfiguration | undefined {
  const [, to = '', error = ''] =
    / (?:failed|errored): Get "(https?:[^"]+)": (.+)/.exec(failures.at(-1)?.message ?? '') ?? [];
  if (!URL.canParse(to) || !probe.protocol.startsWith('http')) return undefined;
  const { protocol, port, pathname } = new URL(to);
  const changesProtocol = protocol !== `${probe.protocol}:`;
  const asked = probe.target?.split('?')[0]?.replace(/^\/?/, '/');
  const isOtherPath = asked !== undefined && /^[\w/.-]*$/.test(asked) && asked !== pathname;
  const isOtherPort = port !== '' && Number(port) !== (resolveContainerPort(probe.port, spec) ?? Number(port));
  if (!changesProtocol && !isOtherPath && !isOtherPort) return undefined;
  return { is: 'redirect', to, changesProtocol, error, certainty: 'confirmed', evidence: [] };
}

/** A service mesh adds probes of its own, and points the others at its proxy. */
function isAsWritten({ workload: { controller, revisions }, spec, kind, probe }: FailingProbe): boolean {
  const containers = [controller, ...revisions].flatMap((one) => one?.template?.containers ?? []);
  return (
    containers.every(({ probes }) => !probes) ||
    containers.some(({ name, probes }) => name === spec.name && probes?.[kind]?.port === probe.port)
  );
}

export function findProbeMisconfiguration(failing: FailingProbe): ProbeMisconfiguration | undefined {
  if (failing.probe.protocol === 'exec' || !isAsWritten(failing)) return undefined;
  const hints = listPortHints(failing);
  return findRedirect(failing) ?? findWrongPort(failing, hints) ?? findWrongProtocol(failing, hints);
}
