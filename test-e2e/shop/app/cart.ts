import { BUGGY_VERSIONS } from '../releases.ts';
import { connectRedis } from './clients.ts';
import { textLog } from './log.ts';
import { refusal, serve, VERSION } from './server.ts';

export function startCart(): void {
  const log = textLog();
  const redis = connectRedis(log);

  serve('cart', log, (routes) => {
    routes.post('/carts/:user', async ({ params, body, headers }, response) => {
      if (headers.authorization === 'Bearer expired') throw refusal(401, 'authentication failed: token expired');
      if (!(body.quantity > 0)) throw refusal(422, 'validation failed: quantity must be positive');
      await redis('SET', `cart:${params.user}`, JSON.stringify([body]), 'EX', '300');
      response.status(201).json({});
    });
    routes.get('/carts/:user', async ({ params }, response) => {
      const items = JSON.parse((await redis('GET', `cart:${params.user}`)) ?? '[]');
      response.json(VERSION === BUGGY_VERSIONS.cart.renamesField ? { lines: items } : { items });
    });
  });
}
