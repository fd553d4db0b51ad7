import type { ClusterSource } from '@dod/cluster';
import type { ClusterConfig, Config } from '@dod/config';
import type { KnowledgeBase } from '@dod/knowledge';
import type { IncidentQuery, IncidentRecord, IncidentState } from '@dod/lifecycle';
import type { PrometheusClient } from '@dod/metrics';
import type { Redact } from '@dod/observations';
import type { Clock } from '@dod/runtime';
import type { OnCallLookup } from '@dod/teams';
import { type Tool } from './tool.ts';

export interface NodeCommandResult {
  status: 'ran' | 'denied' | 'awaiting_approval' | 'unavailable';
  reason: string;
  advice?: string | undefined;
  output?: string | undefined;
}

/** The configured MCP servers. Each is started or connected to on first use, and again after it has failed. */
export interface McpServerPool {
  toolsFor(context: ToolContext): Promise<{ tools: Tool[]; unavailable: string[] }>;
  close(): Promise<void>;
  /** Waits for the signal, and then closes. */
  closeOn(signal: AbortSignal): Promise<void>;
}

/** What the tools of one investigation or question can use. A tool whose dependency is missing is not offered. */
export interface ToolContext {
  config: Config;
  redact: Redact;
  clock: Clock;
  /** The team whose choice of tools and knowledge spaces applies. */
  team?: string | null | undefined;
  /** The incident's state, which limits the tools. Without one, as for a question, all are offered. */
  state?: IncidentState | undefined;
  /** Picks the back ends of that cluster. Leave it out for a recording, which must reach none. */
  cluster?: ClusterConfig | undefined;
  source?: ClusterSource | undefined;
  /** The default namespace of tool calls. */
  namespace?: string | undefined;
  prometheus?: PrometheusClient['query'] | undefined;
  knowledge?: KnowledgeBase | undefined;
  searchIncidents?: ((query: IncidentQuery) => Promise<IncidentRecord[]>) | undefined;
  /** The one that is being investigated. */
  incident?: IncidentQuery['like'];
  duty?: OnCallLookup | undefined;
  runNodeCommand?: ((command: string) => Promise<NodeCommandResult>) | undefined;
  mcpServers?: McpServerPool | undefined;
}

/** Whether the team chose it, or else the top level did. Where neither has a list, everything is chosen. */
export function isToolEnabled({ config, team }: Pick<ToolContext, 'config' | 'team'>, name: string): boolean {
  return (config.teams.find((one) => one.name === team)?.tools ?? config.tools)?.includes(name) ?? true;
}
