// The shop's Postgres stays Ready, and fails its clients.
import type { Fault } from '../fault.ts';
import { ANY_CAUSE, fillDisk, runIn, shopFault, sql } from '../shop-steps.ts';
import { waitForLog } from '../steps.ts';

const POSTGRES = 'StatefulSet/postgres';
/** For a fault that lies between the two, such as a password that they disagree on. */
const POSTGRES_OR_CLIENT = /^(StatefulSet\/postgres|Deployment\/(orders|catalog))$/;
const POSTGRES_OR_ORDERS = /^(StatefulSet\/postgres|Deployment\/orders)$/;
const RELOAD = 'SELECT pg_reload_conf()';

const inBackground = (command: string) => `${command} >/dev/null 2>&1 &`;

export const shopPostgres: Fault[] = [
  shopFault(
    'postgres-disk-full',
    ['volume-full', POSTGRES, 'No space left on device'],
    [fillDisk('postgres-0'), waitForLog('orders', /No space left/)],
  ),
  shopFault(
    'postgres-read-only',
    [ANY_CAUSE, POSTGRES, 'read-only transaction'],
    [sql('ALTER SYSTEM SET default_transaction_read_only = on', RELOAD), waitForLog('orders', /read-only/)],
  ),
  shopFault(
    'postgres-password-rotated',
    [ANY_CAUSE, POSTGRES_OR_CLIENT, 'password authentication failed'],
    [sql("ALTER ROLE shop PASSWORD 'rotated'"), waitForLog('orders', /password authentication failed/)],
  ),
  shopFault(
    'postgres-table-locked',
    [ANY_CAUSE, POSTGRES, /statement timeout|lock/],
    [
      runIn('postgres-0', inBackground('psql -c "BEGIN; ALTER TABLE orders ADD note text; SELECT pg_sleep(3600)"')),
      waitForLog('orders', /statement timeout/),
    ],
  ),
  shopFault(
    'postgres-connections-used-up',
    ['database-connections', POSTGRES, /connection slots|too many clients/],
    [
      runIn('postgres-0', `for n in $(seq 23); do ${inBackground('psql -c "SELECT pg_sleep(3600)"')} done`),
      waitForLog('orders', /connection slots|too many clients/),
    ],
  ),
  shopFault(
    'postgres-ids-used-up',
    ['app-error', POSTGRES_OR_ORDERS, 'reached maximum value'],
    [sql("SELECT setval('orders_id_seq', 2147483645)"), waitForLog('orders', /maximum value/)],
  ),
  shopFault(
    'postgres-grant-revoked',
    ['app-error', POSTGRES_OR_ORDERS, 'permission denied for table orders'],
    [sql('REVOKE INSERT ON orders FROM shop'), waitForLog('orders', /permission denied/)],
  ),
  shopFault(
    'postgres-sequence-behind-import',
    ['app-error', POSTGRES_OR_ORDERS, 'orders_pkey'],
    [
      sql('INSERT INTO orders (id) SELECT generate_series(1, 5000) ON CONFLICT DO NOTHING'),
      waitForLog('orders', /orders_pkey/),
    ],
  ),
  shopFault(
    'postgres-requires-tls',
    [ANY_CAUSE, POSTGRES_OR_CLIENT, 'pg_hba.conf'],
    [
      runIn('postgres-0', "sed -i 's/^host all all all/hostssl all all all/' /data/pg/pg_hba.conf"),
      sql(RELOAD),
      waitForLog('orders', /pg_hba/),
    ],
  ),
  shopFault(
    'postgres-file-lost',
    [ANY_CAUSE, POSTGRES, 'could not open file'],
    [
      runIn('postgres-0', `rm /data/pg/$(psql -Atc "SELECT pg_relation_filepath('products')")`),
      waitForLog('catalog', /could not open/),
    ],
  ),
];
