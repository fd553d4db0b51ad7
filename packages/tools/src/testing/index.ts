export { MYSQL_MCP_STDIO, startMysqlMcp } from './mysql-mcp-http.ts';
export { startObservability } from './observability-server.ts';
