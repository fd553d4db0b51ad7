// Settings of the shop that a Helm upgrade got wrong, and pods that differ from their replicas.
import type { Fault } from '../fault.ts';
import { ANY_CAUSE, fillDisk, shopFault, sql, upgrade } from '../shop-steps.ts';
import { kubectl, waitForLog } from '../steps.ts';

const configure = (service: string, config: object) => upgrade({ services: { [service]: { config } } });

export const shopSettings: Fault[] = [
  shopFault(
    'config-wrong-host',
    ['dependency-address', 'Deployment/orders', 'payments-v2'],
    [configure('orders', { PAYMENTS_URL: 'http://payments-v2:8080' }), waitForLog('orders', /payments-v2/)],
  ),
  shopFault(
    'config-short-timeout',
    [ANY_CAUSE, 'Deployment/orders', /timeout|timed out/i],
    [configure('orders', { HTTP_TIMEOUT_MS: 30 }), waitForLog('orders', /TimeoutError/)],
  ),
  shopFault(
    'config-wrong-database',
    [ANY_CAUSE, 'Deployment/catalog', 'shop_staging'],
    [configure('catalog', { PGDATABASE: 'shop_staging' }), waitForLog('catalog', /shop_staging/)],
  ),
  shopFault(
    'nginx-wrong-upstream-port',
    [ANY_CAUSE, 'Deployment/web', /upstream|8081/],
    [upgrade({ web: { upstreams: { orders: 'orders:8081' } } }), waitForLog('web', /connecting to upstream/)],
  ),
  shopFault(
    'nginx-rate-limit',
    [ANY_CAUSE, 'Deployment/web', 'limiting requests'],
    [
      upgrade({
        web: { directives: 'limit_req_zone $binary_remote_addr zone=visitors:1m rate=30r/m; limit_req zone=visitors;' },
      }),
      waitForLog('web', /limiting requests/),
    ],
  ),
  // nginx resolves an upstream's name once, so it keeps the address of the Service that was deleted.
  shopFault(
    'nginx-stale-address',
    [ANY_CAUSE, 'Deployment/web', 'upstream'],
    [
      kubectl('delete', 'service', 'catalog'),
      kubectl('expose', 'deployment', 'catalog', '--port=8080'),
      waitForLog('web', /connecting to upstream/),
    ],
  ),
  shopFault(
    'one-pod-disk-full',
    ['volume-full', /^(Deployment\/orders|Pod\/orders-.*)$/, /no space left/i, /orders-\w+-\w{5}/],
    [fillDisk('deployment/orders'), waitForLog('orders', /ENOSPC/)],
    { services: { orders: { replicas: 2 } } },
  ),
  shopFault(
    'one-pod-old-password',
    ['app-error', /^(Deployment\/orders|Pod\/orders-.*)$/, 'password authentication failed', /orders-\w+-\w{5}/],
    [
      sql("ALTER ROLE shop PASSWORD 'rotated'"),
      kubectl('patch', 'secret', 'shop', '-p', '{"stringData":{"PGPASSWORD":"rotated"}}'),
      kubectl('delete', 'pod', '-l', 'app=catalog'),
      kubectl('scale', 'deployment/orders', '--replicas=2'),
      waitForLog('orders', /password authentication failed/, 8),
    ],
  ),
];
