import { findPrometheusConfig } from '@dod/config';
import { NODE_COMMAND_TIMEOUT_MS, runNodeCommandRequest } from '@dod/events';
import { openPostgresKnowledgeBase } from '@dod/knowledge/postgres';
import { connectPrometheus } from '@dod/metrics';
import { createOnCallOverrideReader, type Incident, searchIncidents } from '@dod/store';
import { createOnCallLookup, findOwningTeam } from '@dod/teams';
import {
  createMcpServerPool,
  createToolbox,
  type NodeCommandResult,
  type Toolbox,
  type ToolboxOptions,
} from '@dod/tools';
import type { Dependencies } from './dependencies.ts';

interface ToolboxRequest extends Pick<ToolboxOptions, 'cluster' | 'source' | 'namespace'> {
  /** Gives the team and the state. Without one, the team is the namespace's owner. */
  incident?: Incident | undefined;
  /** The team of the person who asks, which takes precedence over the namespace's owner. */
  team?: string | undefined;
  /** Node commands run on every node, so a viewer may not cause them. */
  withoutNodeCommands?: boolean;
}

export type ToolboxFactory = (request: ToolboxRequest) => Promise<Toolbox>;

/** Call it once for a service: its toolboxes share the MCP servers, which stop with the service. */
export function createToolboxFactory(dependencies: Dependencies): ToolboxFactory {
  const { config, bus, store, log, metrics, clock, lifetime, redact } = dependencies;
  const mcpServers = createMcpServerPool(config, clock);
  const knowledge = openPostgresKnowledgeBase({ config, store, log, metrics });
  const duty = createOnCallLookup(config, clock, log, createOnCallOverrideReader(store));
  lifetime.spawn('mcp servers', () => mcpServers.closeOn(lifetime.signal));

  return async ({ incident, withoutNodeCommands, ...request }) => {
    const { cluster, namespace = incident?.namespace ?? undefined } = request;
    const prometheus = findPrometheusConfig(config, cluster);
    const runOnNodes = (name: string, command: string): Promise<NodeCommandResult> =>
      bus.ask(runNodeCommandRequest, { incidentId: incident?.id, cluster: name, command }, NODE_COMMAND_TIMEOUT_MS);
    const toolbox = await createToolbox({
      ...request,
      config,
      redact,
      clock,
      namespace,
      incident,
      duty,
      knowledge,
      mcpServers,
      team: incident
        ? incident.team
        : (request.team ?? findOwningTeam(config, { cluster: cluster?.name ?? '', namespace })?.name),
      state: incident?.state,
      prometheus: prometheus && connectPrometheus(prometheus, redact).query,
      searchIncidents: (query) => store.query((db) => searchIncidents(db, query)),
      runNodeCommand: cluster && !withoutNodeCommands ? (command) => runOnNodes(cluster.name, command) : undefined,
      onCall(tool, succeeded) {
        const call = { tool, status: succeeded ? 'success' : 'error' };
        metrics.toolExecutions.inc(call);
        log.info({ incident: incident?.id, ...call }, 'called a tool');
      },
    });
    for (const reason of toolbox.unavailable) log.warn({ incident: incident?.id, reason }, 'tools are missing');
    return toolbox;
  };
}
