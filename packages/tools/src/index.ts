export { type ObservationArchive, type StoredObservation } from './archive.ts';
export { probesOf } from './backend-probes.ts';
export { incidentLine } from './knowledge/format-incident.ts';
export { wordsOf } from './knowledge/keywords.ts';
export { runbookSourceName } from './knowledge/runbook-search.ts';
export { connectMcp, type McpClient } from './mcp/client.ts';
export { createMcpServers, mcpAddressOf } from './mcp/servers.ts';
export { defineTool, type Tool } from './tool.ts';
export type { McpServers, NodeCommandResult, Scene } from './tool-context.ts';
export {
  createToolbox,
  createToolboxFromTools,
  type OfferedTool,
  type Toolbox,
  type ToolboxOptions,
} from './toolbox.ts';
