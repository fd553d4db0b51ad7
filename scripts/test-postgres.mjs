// Jest's global set-up: one Postgres for the whole run, started when a test first asks for its address.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

let starter;
let postgres;

async function startPostgres() {
  // Jest compiles TypeScript for tests only.
  const source = fileURLToPath(new URL('../packages/servers/src/testing/servers.ts', import.meta.url));
  const bundle = await build({ entryPoints: [source], bundle: true, format: 'esm', platform: 'node', write: false });
  const servers = await import(`data:text/javascript,${encodeURIComponent(bundle.outputFiles[0].text)}`);
  return servers.startTestPostgres();
}

export default async function setUp() {
  starter = createServer((_request, response) => {
    postgres ??= startPostgres();
    response.setHeader('connection', 'close');
    postgres.then(
      ({ url }) => response.end(url),
      (error) => response.writeHead(500).end(error.message),
    );
  });
  await once(starter.listen(0, '127.0.0.1'), 'listening');
  process.env.TEST_POSTGRES_STARTER = `http://127.0.0.1:${starter.address().port}`;
}

export async function tearDown() {
  starter.close();
  await (await postgres)?.remove();
}
