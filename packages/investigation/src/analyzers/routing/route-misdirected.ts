import type { Service } from '@dod/cluster';
import type { Quote } from '@dod/observations';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { changeOf, isUnwell, quoteTroubles, recentChanges, withWayBack } from '../../graph/corroboration.ts';
import { resembles, stemmer } from '../../graph/names.ts';
import { isGateway } from '../../graph/roles.ts';
import { failsToReach } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/routing.ts';
import { type Route, routesIn } from './routes.ts';

const VARIANT = /^(?:v\d+|canary|stable|blue|green|primary|preview|headless|new|legacy|internal)$/;
/** This many routes that lead where their names say show that the table's names mean something. */
const CONVENTION = 2;
const PERSISTENT = 3;

/** A gateway's variable that is named after a service is a route as well, whose table is in the image. */
function routesOf(gateway: Patient, { graph }: Scene): Route[] {
  const routes = routesIn(graph.settingsOf(gateway));
  const variables = isGateway(gateway)
    ? graph
        .addressesOf(gateway)
        .filter(({ setting }) => setting.origin === 'env' && !routes.some((one) => one.setting === setting))
    : [];
  return [...routes, ...variables.map(({ host, setting }) => ({ id: setting.name, paths: [], host, setting }))];
}

/** The gateway's own log, where it keeps answering 404 under a route's path. */
function notFound({ paths }: Route, gateway: Patient, { heardFrom }: Scene): Quote[] {
  const prefixes = paths.map((path) => path.replace(/\*+$/, '')).filter((path) => path.length > 1);
  return heardFrom(gateway).flatMap((log) => {
    const requests = log.lines.filter((line) => prefixes.some((prefix) => line.includes(prefix)));
    const isAlways = requests.length >= PERSISTENT && requests.slice(-PERSISTENT).every((line) => /\b404\b/.test(line));
    return isAlways ? quote(log, requests.at(-1)) : [];
  });
}

function explain(gateway: Patient, scene: Scene): Hypothesis[] {
  const { graph } = scene;
  const { namespace } = gateway.resource;
  const routes = routesOf(gateway, scene);
  if (routes.length === 0) return [];
  const services = (scene.listed('Service', namespace) ?? []).filter((one) => !graph.serversOf(one).includes(gateway));
  const stem = stemmer(services);
  const byStem = new Map(services.map((one) => [stem(one.name), one]));
  const namedBy = ({ id, paths }: Route): Service[] =>
    [...paths.flatMap((path) => path.split('/')), id ?? ''].flatMap(
      (name) => (stem(name) && byStem.get(stem(name))) || [],
    );
  const isTrue = (route: Route): boolean => namedBy(route).some((one) => one === graph.resolve(route.host, namespace));

  function isStandIn(actual: Service, intended: Service): boolean {
    const isVariant =
      stem(actual.name).startsWith(stem(intended.name)) &&
      VARIANT.test(stem(actual.name).slice(stem(intended.name).length));
    return (
      isVariant || graph.serversOf(actual).some((one) => isGateway(one) || graph.serversOf(intended).includes(one))
    );
  }

  return routes.flatMap((route) => {
    const { host, setting } = route;
    const actual = graph.resolve(host, namespace);
    const named = namedBy(route);
    // An nginx upstream block gives a name that only nginx knows.
    if (isTrue(route) || setting.value.includes(`upstream ${host}`)) return [];
    const changes = recentChanges(gateway, scene, changeOf(setting));
    const failures = scene.troublesOf(gateway).filter((one) => one.host === host);
    // A route may well lead out of the cluster, unless it fails there or has just left a Service that still runs.
    const hasJustLeft = changes.length > 0 && named.flatMap(graph.serversOf).some(({ pods }) => pods.length > 0);
    if (actual === undefined && !(named.length > 0 && (failures.length > 0 || hasJustLeft))) return [];
    const former = changes.flatMap(({ field, before }) =>
      services.filter(
        ({ name }) => field !== 'command' && name !== actual?.name && before?.split(/[^\w-]+/).includes(name),
      ),
    );
    const intended =
      named[0] ?? (actual ? undefined : (former[0] ?? services.find(({ name }) => resembles(name, host))));
    if (!intended || (actual && isStandIn(actual, intended))) return [];

    const isFelt = failures.length > 0 || [gateway, ...graph.serversOf(intended)].some((one) => isUnwell(one, scene));
    const isOrphaned = !routes.some((one) => graph.resolve(one.host, namespace) === intended);
    const unanswered = notFound(route, gateway, scene);
    const isEvident =
      !actual ||
      unanswered.length > 0 ||
      named.length > 1 ||
      setting.origin === 'env' ||
      routes.filter(isTrue).length >= CONVENTION;
    const signs = [isFelt, changes.length > 0, isOrphaned && isEvident].filter(Boolean).length;
    if (signs === 0 || (signs === 1 && !isEvident)) return [];
    const explanation = {
      cause: 'route-misdirected',
      detail: host,
      confidence: signs > 1 ? 0.95 : 0.8,
      rootCause: words.misdirected(
        gateway.resource.name,
        route.paths[0] ?? route.id ?? setting.name,
        host,
        intended.name,
      ),
      evidence: [...quote(setting.from, host, route.id, route.paths[0]), ...quoteTroubles(failures), ...unanswered],
      advice: [words.redirect(gateway.resource, setting, intended.name)],
      // The gateway's own address would otherwise be a second finding.
      affects: gateway.ailing.length === 0 || !actual ? [gateway.resource] : [],
      disturbs: [gateway, ...graph.serversOf(intended).filter(({ ailing }) => ailing.length === 0)].map(
        ({ resource }) => resource,
      ),
    };
    return [{ ...withWayBack(explanation, gateway, scene, changeOf(setting)), resource: intended }];
  });
}

/** The table is in the image or a configuration server. The log shows a route to a name that all but is a Service's. */
function unwritten(gateway: Patient, scene: Scene): Hypothesis[] {
  const { graph, listed } = scene;
  const { resource } = gateway;
  if (!isGateway(gateway)) return [];
  return scene.troublesOf(gateway).flatMap((trouble) => {
    const { host } = trouble;
    if (!host || !failsToReach(trouble) || graph.resolve(host, resource.namespace) !== null) return [];
    const [intended] = (listed('Service', resource.namespace) ?? [])
      .filter(({ name }) => resembles(name, host))
      .sort((one, other) => other.name.length - one.name.length);
    if (!intended || graph.addressesOf(gateway).some((address) => address.host === host)) return [];
    return {
      cause: 'route-misdirected',
      resource: intended,
      detail: host,
      confidence: 0.75,
      rootCause: words.misdirected(resource.name, trouble.path ?? intended.name, host, intended.name),
      evidence: quoteTroubles([trouble]),
      advice: [words.redirect(resource, undefined, intended.name)],
      affects: [resource],
    };
  });
}

/** A route is named after one service, and leads to another or to none. */
export const routeMisdirected: Analyzer = {
  analyze: (scene) => scene.neighbours.flatMap((gateway) => [...explain(gateway, scene), ...unwritten(gateway, scene)]),
};
