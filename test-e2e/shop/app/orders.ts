import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { Counter } from 'prom-client';
import { BUGGY_VERSIONS } from '../releases.ts';
import { callService, connectPostgres } from './clients.ts';
import { jsonLog } from './log.ts';
import { refusal, serve, VERSION } from './server.ts';

const { env } = process;

export function startOrders(): void {
  const log = jsonLog();
  const { pool, query } = connectPostgres(log);
  const placed = new Counter({ name: 'shop_orders_total', help: 'Orders placed.', labelNames: ['channel'] });

  serve('orders', log, (routes) => {
    routes.post('/orders', async ({ body }, response) => {
      const { user, channel, card, reference } = body;
      if (VERSION === BUGGY_VERSIONS.orders.throws) log.info({ coupon: body.coupon.code }, 'applying coupon');
      if (VERSION === BUGGY_VERSIONS.orders.leaksConnections) (await pool.connect()).on('error', () => {});
      const { items } = await callService(`${env.CART_URL}/carts/${user}`);
      const amount = items.reduce((sum: number, item: any) => sum + item.quantity * 500, 0);
      await callService(`${env.PAYMENTS_URL}/charges`, { channel, card, amount });
      // The receipt is large, so that the table soon needs more room.
      const receipt = randomBytes(900).toString('hex');
      const [order] = await query(
        'INSERT INTO orders (reference, channel, amount, receipt) VALUES ($1, $2, $3, $4) RETURNING id',
        [reference, channel, amount, receipt],
      ).catch((error) => {
        throw error.constraint === 'orders_reference_key' ? refusal(409, 'order was already submitted') : error;
      });
      await writeFile(`/data/receipt-${order.id % 500}.txt`, receipt);
      placed.inc({ channel });
      response.status(201).json(order);
    });
  });
}
