import {
  type Alert,
  apiSource,
  type ClusterSource,
  connectCluster,
  connectGateway,
  connectPrometheus,
  type Gateway,
  gatewaySource,
  hasCluster,
} from '@dod/cluster';
import { type ClusterConfig, contextForAdvice, findCluster, prometheusOf } from '@dod/config';
import { type Investigation, investigate, reportOfNothing, type Text } from '@dod/investigation';
import { SECOND } from '@dod/runtime';
import type { Dependencies } from './dependencies.ts';
import * as words from './words.ts';

/** An incident's subject, or a diagnosed resource. */
interface About {
  kind: string;
  namespace?: string | undefined;
  name: string;
  pod?: string | undefined;
}

export type Investigator = (cluster: string, about: About | null, alerts?: Alert[]) => Promise<Investigation>;

/** Well within the time that an incident waits for its first answer. */
const BUDGET_MS = 20 * SECOND;

/** The namespace of the one Service of that name. Undefined if there are none or several, or they cannot be listed. */
async function homeOf(service: string, source: ClusterSource): Promise<string | undefined> {
  const services = await source.list('Service', undefined).catch(() => undefined);
  const namesakes = services?.filter(({ name }) => name === service) ?? [];
  return namesakes.length === 1 ? namesakes[0]?.namespace : undefined;
}

/** Investigates one object, on the cluster that the alert came from and no other. */
export function createInvestigator({
  config,
  kubeconfig,
  redact,
  clock,
  lifetime,
  metrics,
}: Dependencies): Investigator {
  const { language } = config;
  const sources = new Map<string | undefined, ClusterSource>();
  const gateways = new Map<string, Gateway>();

  function sourceOf({ name, context, gateway }: ClusterConfig, budget: AbortSignal): ClusterSource {
    if (gateway) {
      const shared = gateways.get(name) ?? connectGateway(gateway, lifetime.signal);
      gateways.set(name, shared);
      return gatewaySource(shared, { redact, now: clock(), budget });
    }
    const source = sources.get(context) ?? apiSource(connectCluster({ kubeconfig, context }), redact, lifetime.signal);
    sources.set(context, source);
    return source;
  }

  const nothing = (why: Text): Investigation => ({
    report: reportOfNothing(why[language]),
    observations: {},
    condition: 'unknown',
    nodes: [],
  });

  return async (name, about, alerts = []) => {
    if (!about) return nothing(words.NO_SUBJECT);
    const cluster = findCluster(config, name);
    if (!cluster?.gateway && !hasCluster(kubeconfig)) return nothing(words.NO_CLUSTER);
    if (!cluster) return nothing(name ? words.unknownCluster(name) : words.UNNAMED_CLUSTER);

    const budget = AbortSignal.timeout(BUDGET_MS);
    const source = sourceOf(cluster, budget);
    const { namespace: given, ...target } = about;
    const namespace = given ?? (target.kind === 'Service' ? await homeOf(target.name, source) : undefined);
    if (target.kind === 'Service' && !namespace) return nothing(words.unplacedService(target.name));
    const prometheus = prometheusOf(config, cluster);
    const investigation = await investigate({
      source,
      prometheus: prometheus && connectPrometheus(prometheus, redact),
      alerts,
      scope: { namespace, target },
      now: clock(),
      language,
      budget,
      context: contextForAdvice(cluster),
      onRead: (read, succeeded) =>
        metrics.toolExecutions.inc({ tool: `kubernetes_${read}`, status: succeeded ? 'success' : 'error' }),
    });
    // Reads that a shutdown cut short say nothing about the cluster. Another copy takes the task.
    lifetime.signal.throwIfAborted();
    return investigation;
  };
}
