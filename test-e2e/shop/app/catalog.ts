import { openSync } from 'node:fs';
import { BUGGY_VERSIONS } from '../releases.ts';
import { connectPostgres, connectRedis } from './clients.ts';
import { jsonLog } from './log.ts';
import { refusal, serve, VERSION } from './server.ts';

export function startCatalog(): void {
  const log = jsonLog();
  const { query } = connectPostgres(log);
  const redis = connectRedis(log);
  const columns = VERSION === BUGGY_VERSIONS.catalog.needsMigration ? 'id, name, price, brand' : 'id, name, price';
  const skipCache = (err: Error) => log.warn({ err }, 'cache unavailable, using the database');

  serve('catalog', log, (routes) => {
    routes.get('/products/:id', async ({ params: { id } }, response) => {
      if (!/^\d+$/.test(id)) throw refusal(400, `invalid product id "${id}"`);
      if (VERSION === BUGGY_VERSIONS.catalog.leaksFiles) for (let n = 0; n < 40; n++) openSync('/etc/hosts', 'r');
      const cached = await redis('GET', `product:${id}`).catch(skipCache);
      if (cached) return response.type('json').send(cached);
      const [product] = await query(`SELECT ${columns} FROM products WHERE id = $1`, [id]);
      if (!product) throw refusal(404, `product ${id} not found`);
      await redis('SET', `product:${id}`, JSON.stringify(product), 'EX', '10').catch(skipCache);
      return response.json(product);
    });
  });
}
