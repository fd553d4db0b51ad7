export { type Archive, createArchive, type StoredObservation } from './archive.ts';
export { connectMcp, type McpAddress, type McpClient, type McpResult } from './mcp/client.ts';
export type { Scene } from './scene.ts';
export { defineTool, type Tool } from './tool.ts';
export { createToolbox, type OfferedTool, type Toolbox, type ToolboxOptions } from './toolbox.ts';
