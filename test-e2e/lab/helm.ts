import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const CHART = fileURLToPath(new URL('../../deploy/helm/dod-agent', import.meta.url));

const REQUIRED = {
  image: { repository: 'registry.example.com/dod-agent' },
  postgres: { host: 'postgres' },
  nats: { servers: ['nats:4222'] },
};

/** Runs helm with these values, beside those that the chart requires. */
export async function helm(args: string[], values?: object) {
  const running = promisify(execFile)('helm', [...args, ...(values ? ['--values', '-'] : [])]);
  running.child.stdin!.on('error', () => {}).end(JSON.stringify({ ...REQUIRED, ...values }));
  return (await running).stdout;
}
