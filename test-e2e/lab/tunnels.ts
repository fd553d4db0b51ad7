// The lab has no route in or out. These carry one port each way.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';

const LAB = fileURLToPath(new URL('../lab/k8s-lab', import.meta.url));

export interface Tunnel {
  url: string;
  close(): void;
}

/** Resolves to the address that the program says it listens on. */
function readAddress(child: ChildProcessWithoutNullStreams): Promise<string> {
  let output = '';
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        output = (output + text).slice(-2000);
        const [, address] = /(?:Forwarding from|listening on AF=2) (\S+)\s/.exec(output) ?? [];
        if (address) resolve(address);
      });
    }
    child.on('error', reject).on('close', () => reject(new Error(`The tunnel did not open: ${output}`)));
  });
}

/** Reaches the port named `http` of one pod of a Service, for as long as that pod lives. */
export async function forwardToService(kubeconfig: string, namespace: string, service: string): Promise<Tunnel> {
  const target = ['--namespace', namespace, `service/${service}`, ':http'];
  const child = spawn('kubectl', ['--kubeconfig', kubeconfig, 'port-forward', '--address=127.0.0.1', ...target]);
  return { url: `http://${await readAddress(child)}`, close: () => child.kill() };
}

/** Lets pods reach a server on this machine's loopback address. */
export async function forwardFromPods(kubeconfig: string, url: string): Promise<Tunnel> {
  const { host, port } = new URL(url);
  const labFolder = dirname(kubeconfig);
  const socket = join(labFolder, `forward-${port}.sock`);
  const server = createServer((pod) => pipeline(pod, connect(Number(port), '127.0.0.1'), pod, () => {}));
  await once(server.listen(socket).unref(), 'listening');
  const child = spawn(LAB, ['forward', port, socket], { env: { ...process.env, LAB_DIR: labFolder } });
  return {
    url: url.replace(host, await readAddress(child)),
    close() {
      child.kill();
      server.close();
    },
  };
}
