import { fileURLToPath } from 'node:url';
import { findClusterConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { findIncident, searchIncidents } from '@dod/store';
import { createToolbox } from '@dod/tools';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';

let api: ConsoleSystem;
let client: Client;
let ended: string;
let open: string;

async function connect(token) {
  const made = new Client({ name: 'test', version: '1' });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await made.connect(new StreamableHTTPClientTransport(new URL(`${api.system.url}/mcp`), { requestInit }));
  return made;
}
const call = (name, args): Promise<any> => client.callTool({ name, arguments: args });

beforeAll(async () => {
  api = await startConsoleSystem({
    runbooks: [{ path: fileURLToPath(new URL('../../examples/dba/runbooks', import.meta.url)) }],
  });
  client = await connect((await api.token('agent', 'viewer')).token);
  ended = await api.fire('ledger');
  await api.call('POST', `/incidents/${ended}/feedback`, {
    verdict: 'incorrect',
    actualRootCause: 'The replica was behind',
  });
  await api.call('POST', `/incidents/${ended}/resolve`, {});
  open = await api.fire('cart');
});
afterAll(async () => {
  await client?.close();
  await api?.stop();
});

it('needs a token that may read', async () => {
  await expect(connect('unknown')).rejects.toMatchObject({ code: 401 });
  await expect(connect(api.system.ingestToken)).rejects.toMatchObject({ code: 403 });
  expect((await api.system.api('POST', '/mcp', {}, null)).status).toBe(401);
  expect((await api.system.api('GET', '/mcp')).status).toBe(405);
});

it('offers even an admin no way to approve or change anything', async () => {
  const admin = await connect(api.system.adminToken);
  const { tools } = await admin.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'list_incidents',
    'get_incident',
    'diagnose_workload',
    'search_knowledge',
  ]);
  expect(tools[0]?.inputSchema.properties).toHaveProperty('state');
  expect((await admin.callTool({ name: 'approve', arguments: { id: open } })).isError).toBe(true);
  await admin.close();
});

it('lists and reads incidents as the API does', async () => {
  expect((await call('list_incidents', { state: 'open' })).structuredContent).toMatchObject({
    total: 1,
    items: [{ id: open }],
  });
  const { content } = await call('get_incident', { id: ended.toLowerCase() });
  expect(JSON.parse(content[0].text).history).toEqual((await api.get(`/incidents/${ended}`)).history);
});

it.each([
  ['get_incident', { id: '999' }, 'There is no incident INC-999'],
  ['list_incidents', { q: 'a\0b' }, 'NUL'],
  ['list_incidents', { state: 'sleepy' }, 'is not one of'],
  ['diagnose_workload', { name: 'cart' }, 'Give the namespace'],
  ['diagnose_workload', { name: 'cart', namespace: 'shop' }, 'The diagnose service did not answer'],
])('says what is wrong with %s %j', async (name, args, reason) => {
  expect(await call(name, args)).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(reason) }] });
});

it('searches runbooks and ended incidents', async () => {
  await api.system.addCopy(['learning']);
  await api.call('POST', '/knowledge/sync', {});
  const asked = { query: 'Why is the REPLICA behind?', limit: 1 };
  expect((await call('search_knowledge', asked)).structuredContent).toMatchObject({
    runbooks: [{ title: 'A replica is behind', source: expect.stringContaining('replication-lag.md') }],
    incidents: [{ id: ended, text: expect.stringContaining('a person gave the cause: The replica was behind') }],
  });
  expect((await call('search_knowledge', { query: '%' })).structuredContent).toEqual({ runbooks: [], incidents: [] });
});

it("gives a model's tools the same record", async () => {
  const { config, store, clock } = api.system;
  const toolbox = await createToolbox({
    config,
    redact: createRedactor('key'),
    clock: clock.now,
    cluster: findClusterConfig(config, ''),
    incident: await store.query((db) => findIncident(db, open)),
    searchIncidents: (query) => store.query((db) => searchIncidents(db, query)),
  });
  const ids = async (name, args) => (await toolbox.call(name, args)).raw.match(/INC-\d+|Failed.*/g);
  expect(await ids('similar_alerts', {})).toEqual([ended]);
  expect(await ids('alert_history', { alert: 'CrashLooping' })).toEqual([open, ended]);
  expect(await ids('alert_history', { namespace: 'shop', workload: 'ledger' })).toEqual([ended]);
  expect(await ids('alert_history', { alert: "x' or '1'='1" })).toBeNull();
});
