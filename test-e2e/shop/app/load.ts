// Stands for the shop's visitors. It logs nothing of what it sees, since real visitors leave no log in the cluster.
import { randomInt, randomUUID } from 'node:crypto';

const CHANNELS = ['card', 'wallet', 'bank'];
const SCANNED_PATHS = ['/wp-login.php', '/.env', '/favicon.ico', '/admin/config.php', '/api/products/99999'];
let orders = 0;

async function send(path: string, body?: object | string, headers?: object, timeoutMs = 10_000): Promise<void> {
  const response = await fetch(`http://web${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', 'user-agent': 'Mozilla/5.0', ...headers },
    body: typeof body === 'string' ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  await response.arrayBuffer();
}

async function buy(overrides?: object, timeoutMs?: number): Promise<void> {
  const user = `u${randomInt(1000)}`;
  const channel = CHANNELS[orders++ % CHANNELS.length];
  await send(`/api/carts/${user}`, { product: randomInt(1, 200), quantity: randomInt(1, 4) * 2 - 1 });
  await send('/api/orders', { user, channel, card: 'good', reference: randomUUID(), ...overrides }, {}, timeoutMs);
}

const VISITS: Record<string, () => Promise<unknown>> = {
  browse: () => send(`/api/products/${randomInt(1, 200)}`),
  buy,
  scan: () => send(SCANNED_PATHS[randomInt(SCANNED_PATHS.length)]!),
  badInput: () => Promise.all([send('/api/carts/u1', { quantity: -1 }), send('/api/orders', '{"user": u1')]),
  hangUp: () => buy({}, 30),
  declinedCard: () => buy({ card: 'declined' }),
  expiredToken: () => send('/api/carts/u1', { quantity: 1 }, { authorization: 'Bearer expired' }),
  doubleSubmit: () => buy({ reference: 'submitted-twice' }),
};

export function startLoad(): void {
  const visitsPerMinute: Record<string, number> = JSON.parse(process.env.VISITS_PER_MINUTE!);
  for (const [name, rate] of Object.entries(visitsPerMinute)) {
    if (rate > 0) setInterval(() => void VISITS[name]!().catch(() => {}), 60_000 / rate);
  }
}
