// Whether a failing probe knocks at the wrong port, or in the wrong protocol.
import { type ClusterEvent, type Container, containerNamed, type Pod, type Probe, selects } from '@dod/cluster';
import { listenersIn } from '@dod/logs';
import type { Quote } from '@dod/observations';
import { quote, type Scene } from '../../analyzer.ts';
import { configuredPorts, portNumber } from '../../signs/ports.ts';
import { failuresOf, type Probed, type ProbeKind } from '../../signs/probing.ts';
import type { Patient } from '../../stages/patients.ts';

export interface ProbeCase extends Probed {
  scene: Scene;
  patient: Patient;
  pod: Pod;
  spec: Container;
  kind: ProbeKind;
  probe: Probe;
  failures: ClusterEvent[];
}

export type Spoken = 'grpc' | 'http' | 'https' | 'other';

export type Defect = { confidence: number; evidence: Quote[] } & (
  | { is: 'port'; serves: number | undefined }
  | { is: 'protocol'; speaks: Spoken }
);

/** Something that says where, and perhaps how, the container serves. */
interface Witness {
  by: 'log' | 'passing probe' | 'setting' | 'declaration' | 'earlier probe' | 'failing probe';
  port: number | undefined;
  speaks?: Spoken | undefined;
  evidence?: Quote[];
}

export const REFUSED = /connection refused/;
/** Something accepted the connection, so the port is a real one. */
const ACCEPTED =
  /statuscode|malformed HTTP|HTTP response to|tls: |\bEOF\b|connection reset|responded with|rpc |grpc health/;
/** A status that a server gives to a request that it has understood. */
export const UNDERSTOOD = /statuscode: (?!400|415|426|505)|responded with/;
/** These may serve TLS, but never gRPC. */
const WEB_SERVER = /\b(?:httpd|http\.server|gunicorn|uvicorn|flask)\b/;
/** MySQL, Postgres, AMQP, Redis, Memcached and MongoDB. */
const DATA_STORE_PORTS = new Set([3306, 5432, 5672, 6379, 11_211, 27_017]);
const GIVEAWAYS: [Spoken, RegExp][] = [
  ['https', /malformed HTTP [\w ]+"\\x15\\x03|HTTP request (?:was sent )?to (?:an )?HTTPS/],
  ['grpc', /malformed HTTP [\w ]+"\\x00\\x00|HTTP\/2 only endpoint/],
  ['http', /HTTP response to HTTPS client|PRI \* HTTP\/2|frame too large|looked like an HTTP\/1\.1 header/],
  ['other', /malformed HTTP|does not look like a TLS handshake|error reading server preface/],
];

const spokenBy = ({ protocol }: Probe): Spoken | undefined =>
  protocol === 'tcp' || protocol === 'exec' ? undefined : protocol;

function namedFor(port: number | undefined, name = ''): Spoken | undefined {
  if (port && DATA_STORE_PORTS.has(port)) return 'other';
  return /(?:^|-)(grpc|https|http)(?:-|$)/.exec(name)?.[1] as Spoken | undefined;
}

function otherProbes(failing: ProbeCase): Witness[] {
  const { spec, status, kind } = failing;
  return (['readiness', 'liveness', 'startup'] as const).flatMap((other): Witness[] => {
    const probe = spec.probes?.[other];
    if (!probe || other === kind) return [];
    const passes = other === 'readiness' ? status.ready : kind !== 'startup' && !failuresOf(other, failing).length;
    const by = passes ? 'passing probe' : 'failing probe';
    return [{ by, port: portNumber(probe.port, spec), speaks: spokenBy(probe) }];
  });
}

function witnessesOf(failing: ProbeCase): Witness[] {
  const { scene, patient, pod, spec, kind, logs } = failing;
  const earlier = containerNamed(patient.revisions[1]?.template, spec.name)?.probes?.[kind];
  const routed = (scene.listed('Service', pod.namespace) ?? [])
    .filter(({ selector }) => selector && pod.labels && selects(selector, pod.labels))
    .flatMap(({ ports }) => ports ?? []);
  const served = WEB_SERVER.test(spec.command ?? '') && spec.probes?.[kind]?.protocol === 'grpc' ? 'http' : undefined;
  const declared = (port: number | undefined, name?: string): Witness => ({
    by: 'declaration',
    port,
    speaks: namedFor(port, name),
  });
  return [
    ...logs.flatMap((log) =>
      listenersIn(log).map(
        ({ port, protocol, line }): Witness => ({ by: 'log', port, speaks: protocol, evidence: quote(log, line) }),
      ),
    ),
    ...configuredPorts(spec).map((port): Witness => ({ by: 'setting', port, speaks: served })),
    ...otherProbes(failing),
    ...(spec.ports ?? []).map(({ port, name }) => declared(port, name)),
    ...routed.map(({ target, port, name }) => declared(portNumber(target ?? String(port), spec), name)),
    ...(earlier
      ? [{ by: 'earlier probe' as const, port: portNumber(earlier.port, spec), speaks: spokenBy(earlier) }]
      : []),
  ].filter(({ port }) => port !== undefined);
}

/** A management port is often set, and not declared. An address with a host is some other program's. */
function mentions({ command, env = [] }: Container, port: number): boolean {
  const bare = new RegExp(`(?<![\\d.]|[a-z]:)${port}\\b`);
  return [command, ...env.map(({ value }) => value)].some((setting) => bare.test(setting ?? ''));
}

function wrongPort({ pod, spec, probe, failures }: ProbeCase, witnesses: Witness[]): Defect | undefined {
  const port = portNumber(probe.port, spec);
  const elsewhere = witnesses.filter((one) => one.port !== port);
  const serving = elsewhere.find(({ by }) => by !== 'failing probe') ?? elsewhere[0];
  const defect = { is: 'port' as const, serves: serving?.port, evidence: serving?.evidence ?? [] };
  if (port === undefined) {
    return failures.some(({ message }) => /errored/.test(message)) ? { ...defect, confidence: 0.95 } : undefined;
  }
  if (!serving || failures.some(({ message }) => ACCEPTED.test(message))) return undefined;

  const backers = new Set(witnesses.filter((one) => one.port === port).map(({ by }) => by));
  const isNeighbours = pod.spec?.containers.some((one) => one !== spec && one.ports?.some((its) => its.port === port));
  if (isNeighbours || backers.has('log') || backers.has('passing probe') || backers.has('setting')) return undefined;
  if (!backers.has('declaration') && !mentions(spec, port))
    return { ...defect, confidence: failures.length > 0 ? 0.95 : 0.85 };
  // A declared port is only a promise, which the program itself can belie.
  const isBelied =
    ['log', 'setting', 'passing probe'].includes(serving.by) && REFUSED.test(failures.at(-1)?.message ?? '');
  return isBelied ? { ...defect, confidence: 0.8 } : undefined;
}

function wrongProtocol({ spec, probe, failures, logs }: ProbeCase, witnesses: Witness[]): Defect | undefined {
  const asked = spokenBy(probe);
  if (!asked || failures.some(({ message }) => UNDERSTOOD.test(message))) return undefined;
  const here = witnesses.filter(({ port, speaks }) => speaks && port === portNumber(probe.port, spec));
  const other = here.find(({ speaks }) => speaks !== asked);
  const said = failures.map(({ message }) => message).join('\n');

  // The kubelet reports neither the body of a 400 nor why gRPC could not connect, but the server may log it.
  const heard = /statuscode: 400|failed to connect service/.test(said)
    ? [said, ...logs.flatMap(({ lines }) => lines)].join('\n')
    : said;
  const [shown] = GIVEAWAYS.find(([speaks, sign]) => speaks !== asked && sign.test(heard)) ?? [];
  if (shown) {
    return { is: 'protocol', speaks: (shown === 'other' && other?.speaks) || shown, confidence: 0.95, evidence: [] };
  }
  if (!other?.speaks || REFUSED.test(failures.at(-1)?.message ?? '')) return undefined;
  if (here.some(({ by, speaks }) => speaks === asked && (by === 'log' || by === 'passing probe'))) return undefined;
  // The name of a port is often chosen carelessly.
  const confidence = other.by === 'declaration' ? 0.75 : 0.9;
  return { is: 'protocol', speaks: other.speaks, confidence, evidence: other.evidence ?? [] };
}

/** A service mesh adds probes of its own, and points the others at its proxy. */
function isAsWritten({ patient: { workload, revisions }, spec, kind, probe }: ProbeCase): boolean {
  const containers = [workload, ...revisions].flatMap((one) => one?.template?.containers ?? []);
  return (
    containers.every(({ probes }) => !probes) ||
    containers.some(({ name, probes }) => name === spec.name && probes?.[kind]?.port === probe.port)
  );
}

export function defectOf(failing: ProbeCase): Defect | undefined {
  if (failing.probe.protocol === 'exec' || !isAsWritten(failing)) return undefined;
  const witnesses = witnessesOf(failing);
  return wrongPort(failing, witnesses) ?? wrongProtocol(failing, witnesses);
}
