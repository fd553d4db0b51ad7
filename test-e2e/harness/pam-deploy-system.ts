// A real `dod up` with a team's script, driven by the real command, with all that it sends to Postgres and NATS
// recorded.
import { once } from 'node:events';
import { lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startPam } from '@dod/executor/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { createTestDatabase, startTestNats } from '@dod/servers/testing';
import { migrate } from '@dod/store';
import { spawnDod } from './dod-command.ts';
import { startDod } from './dod-server.ts';

async function startRecordingProxy(address: string) {
  const url = new URL(address);
  const { port, hostname } = url;
  const sent: Buffer[][] = [];
  const server = createServer((client) => {
    const chunks: Buffer[] = [];
    sent.push(chunks);
    const upstream = connect(Number(port), hostname).setNoDelay();
    client.setNoDelay().on('data', (chunk) => chunks.push(chunk));
    client.on('error', () => upstream.destroy()).pipe(upstream);
    upstream.on('error', () => client.destroy()).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url.port = String((server.address() as AddressInfo).port);
  return { url: url.href, server, text: () => Buffer.concat(sent.flat()).toString() };
}

const listFiles = (folder: string) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, String(name)))
    .filter((path) => lstatSync(path).isFile());

export async function startPamDeploySystem(script?: string) {
  const [pam, database, nats] = await Promise.all([startPam(script), createTestDatabase(migrate), startTestNats()]);
  const [toDatabase, toNats] = await Promise.all([startRecordingProxy(database.url), startRecordingProxy(nats.url)]);
  const [own, temporary] = ['dod-own-', 'dod-tmp-'].map((name) => mkdtempSync(join(tmpdir(), name))) as [
    string,
    string,
  ];
  const dataDir = ['--data-dir', join(own, 'data')];
  const outputs: { stdout: string; stderr: string }[] = [];

  function save(name: string, content: object) {
    writeFileSync(join(own, name), JSON.stringify(content));
    return join(own, name);
  }
  const config = save('dod.yaml', { procedures: { 'pam-deploy': { workdir: pam.workdir, mcp: pam.mcp } } });
  async function up() {
    const env = { DATABASE_URL: toDatabase.url, NATS_URL: toNats.url, TMPDIR: temporary, DOD_LOG_LEVEL: 'debug' };
    const started = await startDod(['up', '--config', config, ...dataDir], { env });
    outputs.push(started.output);
    return started;
  }
  let server = await up();

  function start(args: string[], input = '', env = {}) {
    const command = spawnDod([...args, ...dataDir], { input, env });
    outputs.push(command.output);
    return command;
  }
  return {
    pam,
    save,
    start,
    dod: (args: string[], input?: string, env?: object) => start(args, input, env).exited,
    params: (changes = {}) => ['--params', save('params.json', { ...PAM_PARAMS, ...changes })],
    kill: () => server.stop('SIGKILL'),
    restart: async () => void (server = await up()),
    temporaryFiles: () => listFiles(temporary),
    /** Everything that was sent, printed or written, so that a test can search it for a secret. */
    capturedOutput: () => ({
      database: toDatabase.text(),
      nats: toNats.text(),
      printed: JSON.stringify(outputs),
      files: [pam.workdir, join(own, 'data'), temporary]
        .flatMap(listFiles)
        .map((file) => readFileSync(file, 'utf8'))
        .join(),
    }),
    async stop() {
      await server.stop();
      for (const { server } of [toDatabase, toNats]) server.close();
      await Promise.all([pam.stop(), database.remove(), nats.remove()]);
      for (const folder of [own, temporary]) rmSync(folder, { recursive: true });
    },
  };
}
