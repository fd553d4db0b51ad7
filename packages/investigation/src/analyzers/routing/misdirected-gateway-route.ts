import type { Service } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { createSettingChangeFilter, isFailingOrAlerting, listRecentSpecChanges } from '../../graph/failure-evidence.ts';
import { createNameStemmer, isSimilarName } from '../../graph/name-matching.ts';
import { isNamedLikeGateway } from '../../graph/workload-roles.ts';
import * as messages from '../../messages/routing.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, HypothesisWithoutResource, Workload } from '../../types/index.ts';
import { addSettingRollback } from '../shared-fixes.ts';
import { type GatewayRoute, parseGatewayRoutes } from './parse-gateway-routes.ts';

const VARIANT = /^(?:v\d+|canary|stable|blue|green|primary|preview|headless|new|legacy|internal)$/;
/** This many routes that lead where their names say show that the table's names mean something. */
const MIN_FOR_CONVENTION = 2;
const PERSISTENT = 3;

/** A gateway's variable that is named after a service is a route as well, whose table is in the image. */
function listRoutes(gateway: Workload, { graph }: ClusterSnapshot): GatewayRoute[] {
  const routes = parseGatewayRoutes(graph.settingsOf(gateway));
  const variables = isNamedLikeGateway(gateway)
    ? graph
        .addressesOf(gateway)
        .filter(({ setting }) => setting.origin === 'env' && !routes.some((one) => one.setting === setting))
    : [];
  return [...routes, ...variables.map(({ host, setting }) => ({ id: setting.name, paths: [], host, setting }))];
}

/** The gateway's own log, where it keeps answering 404 under a route's path. */
function quote404s({ paths }: GatewayRoute, gateway: Workload, { workloadLogs }: ClusterSnapshot): UnverifiedQuote[] {
  const prefixes = paths.map((path) => path.replace(/\*+$/, '')).filter((path) => path.length > 1);
  return workloadLogs(gateway).flatMap((log) => {
    const requests = log.lines.filter((line) => prefixes.some((prefix) => line.includes(prefix)));
    const isAlways = requests.length >= PERSISTENT && requests.slice(-PERSISTENT).every((line) => /\b404\b/.test(line));
    return isAlways ? quoteEvidence(log, requests.at(-1)) : [];
  });
}

function explain(gateway: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph } = snapshot;
  const { namespace } = gateway.resource;
  const routes = listRoutes(gateway, snapshot);
  if (routes.length === 0) return [];
  const services = (snapshot.listed('Service', namespace) ?? []).filter(
    (one) => !graph.serversOf(one).includes(gateway),
  );
  const stem = createNameStemmer(services);
  const byStem = new Map(services.map((one) => [stem(one.name), one]));
  const namedBy = ({ id, paths }: GatewayRoute): Service[] =>
    [...paths.flatMap((path) => path.split('/')), id ?? ''].flatMap(
      (name) => (stem(name) && byStem.get(stem(name))) || [],
    );
  const matchesItsName = (route: GatewayRoute): boolean =>
    namedBy(route).some((one) => one === graph.resolve(route.host, namespace));

  function isStandIn(actual: Service, intended: Service): boolean {
    const isVariant =
      stem(actual.name).startsWith(stem(intended.name)) &&
      VARIANT.test(stem(actual.name).slice(stem(intended.name).length));
    return (
      isVariant ||
      graph.serversOf(actual).some((one) => isNamedLikeGateway(one) || graph.serversOf(intended).includes(one))
    );
  }

  return routes.flatMap((route) => {
    const { host, setting } = route;
    const actual = graph.resolve(host, namespace);
    const named = namedBy(route);
    // An nginx upstream block gives a name that only nginx knows.
    if (matchesItsName(route) || setting.value.includes(`upstream ${host}`)) return [];
    const changes = listRecentSpecChanges(gateway, snapshot, createSettingChangeFilter(setting));
    const failures = snapshot.callErrorsOf(gateway).filter((one) => one.host === host);
    // A route may well lead out of the cluster, unless it fails there or has just left a Service that still runs.
    const hasJustLeft = changes.length > 0 && named.flatMap(graph.serversOf).some(({ pods }) => pods.length > 0);
    if (actual === undefined && !(named.length > 0 && (failures.length > 0 || hasJustLeft))) return [];
    const former = changes.flatMap(({ field, before }) =>
      services.filter(
        ({ name }) => field !== 'command' && name !== actual?.name && before?.split(/[^\w-]+/).includes(name),
      ),
    );
    const intended =
      named[0] ?? (actual ? undefined : (former[0] ?? services.find(({ name }) => isSimilarName(name, host))));
    if (!intended || (actual && isStandIn(actual, intended))) return [];

    const hasImpact =
      failures.length > 0 || [gateway, ...graph.serversOf(intended)].some((one) => isFailingOrAlerting(one, snapshot));
    const isOrphaned = !routes.some((one) => graph.resolve(one.host, namespace) === intended);
    const unanswered = quote404s(route, gateway, snapshot);
    const isEvident =
      !actual ||
      unanswered.length > 0 ||
      named.length > 1 ||
      setting.origin === 'env' ||
      routes.filter(matchesItsName).length >= MIN_FOR_CONVENTION;
    const signalCount = [hasImpact, changes.length > 0, isOrphaned && isEvident].filter(Boolean).length;
    if (signalCount === 0 || (signalCount === 1 && !isEvident)) return [];
    const explanation: HypothesisWithoutResource = {
      cause: 'route-misdirected',
      detail: host,
      certainty: signalCount > 1 ? 'confirmed' : 'strong',
      rootCause: messages.routeMisdirectedMessage(
        gateway.resource.name,
        route.paths[0] ?? route.id ?? setting.name,
        host,
        intended.name,
      ),
      evidence: [
        ...quoteEvidence(setting.from, host, route.id, route.paths[0]),
        ...quoteCallErrors(failures),
        ...unanswered,
      ],
      advice: [messages.adviseCorrectGatewayRoute(gateway.resource, setting, intended.name)],
      // The gateway's own address would otherwise be a second finding.
      affects: hasNoUnhealthyPods(gateway) || !actual ? [gateway.resource] : [],
      mayAffect: [gateway, ...graph.serversOf(intended).filter(hasNoUnhealthyPods)].map(getWorkloadRef),
    };
    return [
      { ...addSettingRollback(explanation, gateway, snapshot, createSettingChangeFilter(setting)), resource: intended },
    ];
  });
}

/** The route table cannot be read, but the log shows a route to a host whose name is close to a Service's. */
function explainLoggedRoute(gateway: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, listed } = snapshot;
  const { resource } = gateway;
  if (!isNamedLikeGateway(gateway)) return [];
  return snapshot.callErrorsOf(gateway).flatMap((callError) => {
    const { host } = callError;
    if (!host || !isConnectError(callError) || graph.resolve(host, resource.namespace) !== null) return [];
    const [intended] = (listed('Service', resource.namespace) ?? [])
      .filter(({ name }) => isSimilarName(name, host))
      .sort((one, other) => other.name.length - one.name.length);
    if (!intended || graph.hasAddress(gateway, host)) return [];
    return {
      cause: 'route-misdirected',
      resource: intended,
      detail: host,
      certainty: 'likely',
      rootCause: messages.routeMisdirectedMessage(resource.name, callError.path ?? intended.name, host, intended.name),
      evidence: quoteCallErrors([callError]),
      advice: [messages.adviseCorrectGatewayRoute(resource, undefined, intended.name)],
      affects: [resource],
    };
  });
}

/** A route is named after one service, and leads to another or to none. */
export const misdirectedGatewayRouteAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    snapshot.allWorkloads.flatMap((gateway) => [
      ...explain(gateway, snapshot),
      ...explainLoggedRoute(gateway, snapshot),
    ]),
};
