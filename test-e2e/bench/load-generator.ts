// The load generator shares the cores with what it measures, so it writes prepared bytes to bare sockets.
import { connect } from 'node:net';

export function encodePostRequest(path: string, body: string, headers: Record<string, string> = {}): Buffer {
  const all = {
    host: 'bench',
    'content-type': 'application/json',
    'content-length': Buffer.byteLength(body),
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`POST ${path} HTTP/1.1\r\n${lines.join('')}\r\n${body}`);
}

function sendInTurn(url: URL, queue: Iterator<Buffer>): Promise<void> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host: url.hostname, port: Number(url.port), noDelay: true }, next);
    let answer = '';

    function next() {
      const { value } = queue.next();
      if (value) return void socket.write(value);
      resolve();
      socket.destroy();
    }

    socket.on('error', reject).on('close', () => reject(new Error('The server closed the connection.')));
    socket.setEncoding('latin1').on('data', (text: string) => {
      answer += text;
      const headEnd = answer.indexOf('\r\n\r\n');
      if (headEnd < 0 || answer.length < headEnd + 4 + Number(/content-length: (\d+)/i.exec(answer)?.[1])) return;
      if (!answer.startsWith('HTTP/1.1 2')) return void socket.destroy(new Error(answer));
      answer = '';
      next();
    });
  });
}

/** Each connection sends its next request when the last has been answered. Any answer but a 2xx is an error. */
export async function sendRequests(url: string, requests: Buffer[], connections: number): Promise<void> {
  const queue = requests.values();
  await Promise.all(Array.from({ length: connections }, () => sendInTurn(new URL(url), queue)));
}
