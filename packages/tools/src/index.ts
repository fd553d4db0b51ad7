export { listBackendProbes } from './backend-probes.ts';
export { formatIncidentLine } from './knowledge/format-incident.ts';
export { extractKeywords } from './knowledge/keywords.ts';
export { runbookSourceName } from './knowledge/runbook-search.ts';
export { connectMcp, type McpClient } from './mcp/client.ts';
export { createMcpServerPool, toMcpAddress } from './mcp/servers.ts';
export { type ObservationArchive, type StoredObservation } from './observation-archive.ts';
export { connectLogStore } from './telemetry/log-store.ts';
export { defineTool, type Tool } from './tool.ts';
export type { McpServerPool, NodeCommandResult, ToolContext } from './tool-context.ts';
export {
  createToolbox,
  createToolboxFromTools,
  type OfferedTool,
  type Toolbox,
  type ToolboxOptions,
} from './toolbox.ts';
