import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MYSQL_MCP_STDIO, startObservability } from '@dod/tools/testing';
import { expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';

it('dod doctor checks each log store, runbook folder and MCP server', async () => {
  const backEnds = await startObservability([]);
  backEnds.state.hasRenderer = false;
  const folder = mkdtempSync(join(tmpdir(), 'dod-tools-'));
  const config = {
    ...backEnds.config,
    runbooks: [{ path: 'missing' }],
    mcp_servers: [
      { ...MYSQL_MCP_STDIO, name: 'mysql', read_only_tools: ['slow_queries'] },
      { ...MYSQL_MCP_STDIO, name: 'typo', read_only_tools: ['slow_query'] },
    ],
  };
  writeFileSync(join(folder, 'dod.yaml'), JSON.stringify(config));
  const { stdout } = await runDod(['doctor', '--json', '--config', join(folder, 'dod.yaml')]);
  await backEnds.stop();
  rmSync(folder, { recursive: true });
  expect(
    Object.fromEntries(JSON.parse(stdout).checks.map((one) => [one.name, `${one.status} ${one.detail}`])),
  ).toMatchObject({
    loki: expect.stringMatching(/^ok/),
    elasticsearch: expect.stringMatching(/^ok/),
    grafana: expect.stringMatching(/^failed.*renderer/),
    'runbooks default': expect.stringMatching(/^failed.*ENOENT/),
    'mcp_servers mysql': expect.stringMatching(/^ok/),
    'mcp_servers typo': expect.stringMatching(/^failed It has no tool slow_query/),
  });
});
