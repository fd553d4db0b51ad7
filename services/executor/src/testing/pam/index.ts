import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { testHttpServer } from '@dod/servers/testing';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { nodeServer } from './node-mcp.mjs';

export const PAM_HOSTS = ['192.168.1.10', '192.168.1.11'];
const siblingPath = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** A team's folder with its script, and PAM_NODE's MCP server. A call is named `ACTION` or `ACTION@IP`. */
export async function startPam(script = 'deploy.sh') {
  const workdir = mkdtempSync(join(tmpdir(), 'dod pam-'));
  copyFileSync(siblingPath(script), join(workdir, script));
  const list =
    (name: string) =>
    (...lines: string[]) =>
      writeFileSync(join(workdir, name), lines.map((line) => `${line}\n`).join(''));
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const id = request.headers['mcp-session-id'];
    if (id) return sessions.get(id)?.handleRequest(request, response) ?? response.writeHead(404).end();
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await nodeServer(workdir).connect(transport);
    return transport.handleRequest(request, response);
  }
  const server = await testHttpServer((request, response) => void serve(request, response));

  const pam = {
    workdir,
    mcp: { url: `${server.url}/mcp` },
    stdioMcp: { command: process.execPath, args: [siblingPath('node-mcp.mjs'), workdir] },
    online: list('online'),
    fail: list('fail'),
    /** These calls wait until they are taken off the list. */
    hold: list('hold'),
    /** New sessions lack the tools of these actions. */
    absent: list('absent'),
    log: () =>
      readFileSync(join(workdir, 'calls.log'), 'utf8')
        .split('\n')
        .filter(Boolean)
        .map((line) => line.split('\t'))
        .map(([via, call, input]) => ({ via: via!, call: call!, input: input! })),
    calls: () => pam.log().map(({ call }) => call),
    forgetSessions: () => sessions.clear(),
    reset() {
      for (const name of ['fail', 'hold', 'absent', 'calls.log']) list(name)();
      pam.online(...PAM_HOSTS);
    },
    async stop() {
      pam.reset();
      await server.stop();
      rmSync(workdir, { recursive: true, force: true });
    },
  };
  pam.reset();
  return pam;
}
export type Pam = Awaited<ReturnType<typeof startPam>>;
