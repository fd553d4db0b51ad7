import { describe, expect, it } from '@jest/globals';
import { app, listCauses, repeated, runReport } from '../../testing/systems.ts';

const postgres = app('db', { image: 'postgres:16', port: 5432 });
const env = { DATABASE_URL: 'postgres://db:5432/shop' };

describe('clients whose logins are refused', () => {
  const log = repeated('ERROR password authentication failed for user "shop"');

  it('have one finding, on their database', async () => {
    const { findings } = await runReport([postgres, app('cart', { env, log }), app('orders', { env, log })]);
    expect(findings).toMatchObject([{ resource: { name: 'db' }, affects: [{ name: 'cart' }, { name: 'orders' }] }]);
  });

  it('keep their own findings when one has just changed its password', async () => {
    const changed = app('cart', { env: { ...env, DB_PASSWORD: 'b' }, was: { env: { ...env, DB_PASSWORD: 'a' } }, log });
    expect(await listCauses([postgres, changed, app('orders', { env, log })])).toEqual([
      'dependency-credentials cart',
      'dependency-credentials orders',
    ]);
  });

  it('do not blame a database of the namespace when theirs is outside the cluster', async () => {
    const outside = { env: { DATABASE_URL: 'postgres://pg.example.com:5432/shop' }, log };
    expect(await listCauses([postgres, app('cart', outside), app('orders', outside)])).toEqual([
      'dependency-credentials cart',
      'dependency-credentials orders',
    ]);
  });

  it('are not confused with Postgres itself, which logs a stray login', async () => {
    const own = repeated('2027-03-01 03:00:00.123 UTC [412] FATAL:  role "root" does not exist');
    expect(await listCauses([app('store', { log: own })])).not.toContain('dependency-credentials store');
  });
});

describe('statements that time out', () => {
  const log = repeated('ERROR canceling statement due to statement timeout\nPOST /orders 500 5001 ms');

  it('are one finding on the database, for all its clients', async () => {
    expect(await listCauses([postgres, app('cart', { env, log }), app('orders', { env, log })])).toEqual([
      'app-error db',
    ]);
  });

  it("stay the client's when it has just been released", async () => {
    expect(await listCauses([postgres, app('cart', { env, log, was: { image: 'cart:0' } })])).toEqual([
      'app-error cart',
    ]);
  });
});

describe('a database that tells only its clients that it refuses writes', () => {
  const redis = app('cache', { image: 'redis:7', port: 6379 });
  const both = { ...env, REDIS_URL: 'redis://cache:6379' };

  it.each([
    ['db', 'database is not accepting commands to avoid wraparound data loss in database "shop"'],
    ['db', 'database is not accepting commands that assign new MultiXactIds to avoid wraparound data loss'],
    ['cache', "OOM command not allowed when used memory > 'maxmemory'."],
    ['cache', 'NOREPLICAS Not enough good replicas to write.'],
    ['cache', "MISCONF Redis is configured to save RDB snapshots, but it's currently unable to persist to disk."],
  ])('is %s, when they log: %s', async (name, error) => {
    const client = { env: both, log: repeated(`ERROR ${error}\nPOST /orders 500 4 ms`) };
    const { findings } = await runReport([postgres, redis, app('cart', client), app('orders', client)]);
    expect(findings).toMatchObject([{ resource: { name }, affects: [{ name: 'cart' }, { name: 'orders' }], fix: [] }]);
  });

  it('is still the one finding when it logs the refusals too', async () => {
    const error = 'database is not accepting commands to avoid wraparound data loss in database "shop"';
    const own = repeated(`2027-03-01 03:00:00.123 UTC [412] ERROR:  ${error}`);
    const { findings } = await runReport([
      app('db', { image: 'postgres:16', port: 5432, log: own }),
      app('cart', { env, log: repeated(`ERROR ${error}\nPOST /orders 500 4 ms`) }),
    ]);
    expect(findings).toMatchObject([{ resource: { name: 'db' }, affects: [{ name: 'cart' }] }]);
  });
});
