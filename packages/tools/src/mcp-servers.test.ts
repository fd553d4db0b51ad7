import { fileURLToPath } from 'node:url';
import { loadConfig, parseConfig } from '@dod/config';
import { openLocalKnowledgeBase } from '@dod/knowledge';
import { createRedactor } from '@dod/observations';
import { eventually } from '@dod/servers/testing';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { createMcpServerPool, createToolbox, type McpServerPool } from './index.ts';
import { MYSQL_MCP_STDIO, startMysqlMcp } from './testing/mysql-mcp-http.ts';

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const redact = createRedactor('key');
let offset = 0;
const clock = () => new Date(Date.now() + offset);

let mysql: Awaited<ReturnType<typeof startMysqlMcp>>;
let mcpServers: McpServerPool;
beforeEach(async () => void (mysql = await startMysqlMcp()));
afterEach(async () => {
  await mcpServers.close();
  await mysql.stop();
});

function serve(config) {
  mcpServers = createMcpServerPool(config, clock);
  return (context = {}) => createToolbox({ config, redact, clock, mcpServers, ...context });
}
const withServers = (...servers) => serve(parseConfig(JSON.stringify({ mcp_servers: servers })));
const namesOf = ({ tools }) => tools.map(({ name }) => name);

it('gives the DBA example its own tools and runbooks, and other teams neither', async () => {
  const variables = { MYSQL_MCP_URL: `${mysql.url}/mcp`, MYSQL_MCP_TOKEN: mysql.token };
  const config = await loadConfig(path('../../../examples/dba/dod.yaml'), variables);
  const open = serve(config);
  const knowledge = openLocalKnowledgeBase(config, redact);
  const clues = { alerts: [{ labels: { alertname: 'MySQLReplicationLag' }, annotations: {} }] };

  const shop = await open({ team: 'shop' });
  expect(namesOf(shop)).toEqual(['read_context_archive']);
  expect((await shop.call('mysql_slow_queries', {})).failed).toBe(true);
  expect(await knowledge.runbookFor({ ...clues, team: 'shop' })).toBeUndefined();

  const dba = await open({ team: 'dba-orders', state: 'ANALYZING', knowledge });
  expect(namesOf(dba)).toEqual([
    'runbook_search',
    'mysql_slow_queries',
    'mysql_replication_status',
    'read_context_archive',
  ]);
  expect((await knowledge.runbookFor({ ...clues, team: 'dba-orders' }))?.title).toBe('A replica is behind');
  expect((await dba.call('runbook_search', { query: 'replica lag' })).summary).toContain('A replica is behind');
  expect((await dba.call('mysql_slow_queries', {})).summary).toContain('UPDATE orders');
  for (const name of ['mysql_kill_query', 'kill_query']) expect((await dba.call(name, { id: 1 })).failed).toBe(true);
  expect(mysql.calls).toEqual(['slow_queries']);
  expect(namesOf(await open({ team: 'dba', state: 'AUTO_RESOLVING' }))).not.toContain('mysql_slow_queries');
});

describe.each(['stdio', 'http', 'sse'])('over %s', (transport) => {
  it('checks arguments, redacts, and survives a tool that fails or hangs', async () => {
    const url = `${mysql.url}/${transport === 'sse' ? 'sse' : 'mcp'}`;
    const { call, tools } = await withServers({
      name: 'db',
      ...(transport === 'stdio' ? MYSQL_MCP_STDIO : { transport, url, token: mysql.token }),
      read_only_tools: ['slow_queries', 'replication_status', 'fail', 'hang'],
      timeout: '2s',
    })();
    expect(tools[0]?.inputSchema).toMatchObject({ type: 'object', properties: { limit: { minimum: 1 } } });
    expect((await call('db_slow_queries', { limit: 0 })).summary).toContain('bad arguments');
    expect((await call('db_fail', {})).summary).toBe('Failed: the replica is not reachable');
    expect((await call('db_hang', {})).summary).toBe('Failed: no answer in 2 s');
    mysql.forgetSessions();
    const status = await call('db_replication_status', {});
    expect(status.summary).toContain('"seconds_behind":380');
    expect(JSON.stringify(status)).not.toContain('planted');
  });
});

it('gives a child none of our environment, starts it again when it dies, and stops it', async () => {
  const { call } = await withServers({
    name: 'db',
    ...MYSQL_MCP_STDIO,
    env: { DB_HOST: 'db' },
    read_only_tools: ['about'],
  })();
  const about = async () => Object.assign({}, ...((await call('db_about', {})).structured as object[]));
  const first = await about();
  const harmless = ['HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER', '__CF_USER_TEXT_ENCODING'];
  expect(first.variables.split(' ').filter((name) => !harmless.includes(name))).toEqual(['DB_HOST']);

  process.kill(first.pid, 'SIGKILL');
  const { pid } = await about();
  expect(pid).toBeGreaterThan(0);
  expect(pid).not.toBe(first.pid);
  await mcpServers.close();
  await eventually(() => expect(() => process.kill(pid, 0)).toThrow('ESRCH'));
});

it('loses only the tools of a server that is dead, and tries it again later', async () => {
  const read_only_tools = ['slow_queries'];
  const late = { name: 'late', url: `${mysql.url}/mcp`, token: 'wrong', read_only_tools };
  const config = parseConfig(
    JSON.stringify({
      mcp_servers: [
        { name: 'absent', command: path('no-such-program'), read_only_tools },
        { ...late, name: 'db', token: mysql.token },
        late,
      ],
    }),
  );
  const open = serve(config);
  const toolbox = await open();
  expect(namesOf(toolbox)).toEqual(['db_slow_queries', 'read_context_archive']);
  expect(toolbox.unavailable.sort()).toEqual([
    expect.stringMatching(/absent.*ENOENT/),
    expect.stringMatching(/late.*bad token/),
  ]);

  config.mcp_servers[2]!.token = mysql.token;
  expect(namesOf(await open())).not.toContain('late_slow_queries');
  offset += 30_000;
  expect(namesOf(await open())).toContain('late_slow_queries');
});
