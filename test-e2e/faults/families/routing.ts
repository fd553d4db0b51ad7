import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  dependent,
  env,
  ingress,
  mounting,
  networkPolicy,
  repeats,
  server,
  service,
} from '../manifests.ts';
import { lasts, logged, ready, restarted } from '../steps.ts';

const timesOut = repeats('ERROR Get "http://vault:80/keys": dial tcp: i/o timeout');
const vault = [
  server('vault'),
  service('vault'),
  server('signer', { container: env({ VAULT_URL: 'http://vault:80' }) }, timesOut),
];
const routes = (orders: string) =>
  `location /users/ { proxy_pass http://users:80; }\nlocation /orders/ { proxy_pass http://${orders}:80; }\n`;

export const routing: Fault[] = [
  {
    name: 'selector-value-wrong-with-a-caller',
    steps: [
      [
        server('search'),
        service('search', {}, { selector: { app: 'search-api' } }),
        caller('web', 'SEARCH_URL', 'http://search/'),
      ],
      ready('search'),
      logged('web', /ERROR/),
    ],
    finds: ['service-selector', 'Service/search', 'search-api'],
  },
  {
    name: 'selector-has-extra-label-and-no-caller',
    steps: [
      [server('maps'), service('maps', {}, { selector: { app: 'maps', track: 'stable' } })],
      ready('maps'),
      lasts(10),
    ],
    finds: ['service-selector', 'Service/maps', 'track'],
  },
  {
    name: 'target-port-wrong-crashes-client',
    steps: [
      [server('fees'), service('fees', { targetPort: 8000 }), dependent('teller', 'FEES_URL', 'http://fees/')],
      ready('fees'),
      restarted('teller'),
    ],
    finds: ['service-port', 'Service/fees', '8000', '8080'],
  },
  {
    name: 'target-port-name-undeclared',
    steps: [[server('news'), service('news', { targetPort: 'web' })], ready('news'), lasts(10)],
    finds: ['service-port', 'Service/news', 'web'],
  },
  {
    name: 'service-is-udp',
    steps: [
      [server('ads'), service('ads', { protocol: 'UDP' }), caller('page', 'ADS_URL', 'http://ads/')],
      ready('ads'),
      logged('page', /ERROR/),
    ],
    finds: ['service-protocol', 'Service/ads', 'UDP', 'TCP'],
  },
  {
    name: 'gateway-route-goes-to-another-service',
    staged: 'log lines',
    steps: [
      [
        ...['users', 'orders'].flatMap((name) => [server(name), service(name)]),
        configMap('routes', { 'routes.conf': routes('users') }),
        server(
          'gateway',
          mounting({ configMap: { name: 'routes' } }),
          repeats('"GET /users/7 HTTP/1.1" 200 upstream=users', '"GET /orders/12 HTTP/1.1" 404 upstream=users'),
        ),
      ],
      ready('users', 'orders'),
      logged('gateway', /404/),
    ],
    finds: ['route-misdirected', 'Service/orders', '/orders', 'users'],
  },
  {
    name: 'ingress-names-absent-service',
    steps: [[server('shop'), service('shop'), ingress('public', 'shop-v2', 80)], ready('shop')],
    finds: ['ingress-broken', 'Ingress/public', 'shop-v2'],
  },
  {
    name: 'ingress-names-absent-port',
    steps: [[server('admin'), service('admin'), ingress('staff', 'admin', 8443)], ready('admin')],
    finds: ['ingress-broken', 'Ingress/staff', '8443'],
  },
  {
    name: 'policy-admits-other-callers-only',
    staged: 'log lines',
    steps: [
      [
        ...vault,
        networkPolicy('vault-callers', {
          podSelector: { matchLabels: { app: 'vault' } },
          ingress: [{ from: [{ podSelector: { matchLabels: { app: 'issuer' } } }] }],
        }),
      ],
      ready('vault'),
      logged('signer', /timeout/),
    ],
    finds: ['network-policy', 'NetworkPolicy/vault-callers', 'signer'],
  },
  {
    name: 'policy-denies-all-egress',
    staged: 'log lines',
    steps: [
      [...vault, networkPolicy('lockdown', { podSelector: {}, policyTypes: ['Egress'] })],
      ready('vault'),
      logged('signer', /timeout/),
    ],
    finds: ['network-policy', 'NetworkPolicy/lockdown', /egress/i],
  },
];
