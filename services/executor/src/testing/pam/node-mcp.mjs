// PAM_NODE's MCP server, on the same files as deploy.sh. Run as a program, it speaks on stdio.
import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

const ACTIONS = [
  'get-online-ips',
  'create-download-task',
  'poll-download-progress',
  'upgrade-ip',
  'poll-upgrade-progress',
  'start-ip',
  'stop-ip',
  'verify-ip',
  'download-log',
  'rollback-ip',
];

export function nodeServer(folder) {
  const lines = (name) => readFileSync(join(folder, name), 'utf8').split('\n').filter(Boolean);
  const server = new McpServer({ name: 'pam-node', version: '1' });
  for (const action of ACTIONS.filter((one) => !lines('absent').includes(one))) {
    server.registerTool(
      `pam_${action.replaceAll('-', '_')}`,
      { inputSchema: z.looseObject({ ip: z.string().optional() }) },
      async (input) => {
        const ip = input.ip ?? '';
        const call = ip ? `${action}@${ip}` : action;
        const listed = (name) => lines(name).some((line) => line === action || line === call);
        appendFileSync(join(folder, 'calls.log'), `mcp\t${call}\t${JSON.stringify(input)}\n`);
        while (listed('hold')) await sleep(50);
        if (listed('fail')) throw new Error(`${call} was turned down`);
        const answers = {
          'get-online-ips': { ips: lines('online') },
          'download-log': { logFile: `./logs/deploy_${ip}.zip` },
        };
        return { content: [{ type: 'text', text: JSON.stringify({ pid: process.pid, ...answers[action] }) }] };
      },
    );
  }
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  await nodeServer(process.argv[2]).connect(new StdioServerTransport());
