// Services, Ingresses, gateways and policies that keep traffic from its pods.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  dependent,
  dies,
  env,
  ingress,
  job,
  mounting,
  networkPolicy,
  object,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { inPhase, kubectl, lasts, logged, ready, restarted } from '../steps.ts';

const timesOut = repeats('ERROR Get "http://vault:80/keys": dial tcp: i/o timeout');
const vault = [
  server('vault'),
  service('vault'),
  server('signer', { container: env({ VAULT_URL: 'http://vault:80' }) }, timesOut),
];

const routes = (orders: string) =>
  `location /users/ { proxy_pass http://users:80; }\nlocation /orders/ { proxy_pass http://${orders}:80; }\n`;

const routed = (name: string, port: object) => {
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name, port } } }];
  return object('networking.k8s.io/v1', 'Ingress', name, {
    spec: { rules: [{ host: 'app.example.com', http: { paths } }] },
  });
};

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
  {
    name: 'service-selects-another-workload',
    steps: [
      [
        server('cart'),
        workload('cart-worker', { script: 'echo consuming; exec sleep 86400' }),
        service('cart', {}, { selector: { app: 'cart-worker' } }),
        caller('web', 'CART_URL', 'http://cart/'),
      ],
      ready('cart', 'cart-worker'),
      logged('web', /ERROR/, 6),
    ],
    finds: ['service-selector', 'Service/cart', 'cart-worker'],
  },
  {
    name: 'second-port-of-a-service-is-wrong',
    steps: [
      [
        server(
          'users',
          {
            container: {
              ports: [
                { name: 'http', containerPort: 8080 },
                { name: 'rpc', containerPort: 9090 },
              ],
            },
          },
          'httpd -f -p 9090',
        ),
        service(
          'users',
          {},
          {
            ports: [
              { name: 'http', port: 80, targetPort: 'http' },
              { name: 'rpc', port: 9090, targetPort: 9091 },
            ],
          },
        ),
        caller('admin', 'USERS_RPC', 'http://users:9090/'),
      ],
      ready('users'),
      logged('admin', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/users', '9091', '9090'],
  },
  {
    name: 'target-port-wrong-with-none-declared',
    steps: [
      [
        workload('fonts', { script: serves(5000) }),
        service('fonts', { targetPort: 80 }),
        caller('site', 'FONTS_URL', 'http://fonts/'),
      ],
      ready('fonts'),
      logged('site', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/fonts', '5000', /\b80\b/],
  },
  {
    name: 'selector-uses-another-label-key',
    steps: [
      [
        server('reviews'),
        service('reviews', {}, { selector: { 'app.kubernetes.io/name': 'reviews' } }),
        ingress('public', 'reviews', 80),
      ],
      ready('reviews'),
      lasts(10),
    ],
    finds: ['service-selector', 'Service/reviews', 'app.kubernetes.io/name'],
  },
  {
    name: 'target-port-left-to-default',
    steps: [
      [server('inventory'), service('inventory', { targetPort: undefined })],
      ready('inventory'),
      [caller('basket', 'INVENTORY_URL', 'http://inventory/')],
      logged('basket', /ERROR/),
    ],
    finds: ['service-port', 'Service/inventory', /\b80\b/, '8080'],
  },
  {
    name: 'ingress-names-absent-port-name',
    steps: [[server('blog'), service('blog', { name: 'web' }), routed('blog', { name: 'http' })], ready('blog')],
    finds: ['ingress-broken', 'Ingress/blog', 'http', 'web'],
  },
  {
    name: 'selector-changed-under-a-working-caller',
    steps: [
      [server('coupons'), service('coupons')],
      ready('coupons'),
      [caller('cart', 'COUPONS_URL', 'http://coupons/')],
      logged('cart', /INFO/, 2),
      kubectl('patch', 'service/coupons', '-p', '{"spec":{"selector":{"app":"coupon"}}}'),
      logged('cart', /ERROR/, 2),
    ],
    finds: ['service-selector', 'Service/coupons', /coupon\b/],
  },
  {
    name: 'target-port-digits-swapped',
    steps: [[server('avatars', { replicas: 2 }), service('avatars', { targetPort: 8008 })], ready('avatars')],
    finds: ['service-port', 'Service/avatars', '8008', '8080'],
  },
  {
    name: 'udp-service-crashes-its-client',
    steps: [
      [server('tokens'), service('tokens', { protocol: 'UDP' })],
      ready('tokens'),
      [dependent('login', 'TOKENS_URL', 'http://tokens/')],
      restarted('login', 1),
    ],
    finds: ['service-protocol', 'Service/tokens', 'UDP'],
  },
  {
    name: 'nginx-upstream-name-is-wrong',
    steps: [
      [server('catalog'), service('catalog')],
      ready('catalog'),
      [
        configMap('front-conf', { 'site.conf': 'server {\n  location / { proxy_pass http://catalogue; }\n}\n' }),
        workload(
          'front',
          mounting(
            { configMap: { name: 'front-conf' } },
            {
              script: dies(
                '/docker-entrypoint.sh: Configuration complete; ready for start up',
                'nginx: [emerg] host not found in upstream "catalogue" in /data/site.conf:2',
              ),
            },
          ),
        ),
      ],
      restarted('front', 1),
    ],
    finds: ['route-misdirected', 'Service/catalog', 'catalogue'],
  },
  {
    name: 'job-calls-a-service-with-a-bad-selector',
    steps: [
      [server('ledger'), service('ledger', {}, { selector: { app: 'ledger-api' } })],
      ready('ledger'),
      [
        job('close-day', {
          script: 'timeout 3 wget -q -O- $LEDGER_URL || { echo "could not reach $LEDGER_URL"; exit 1; }',
          container: env({ LEDGER_URL: 'http://ledger/' }),
        }),
      ],
      inPhase('close-day', 'Failed'),
    ],
    finds: ['service-selector', 'Service/ledger', 'ledger-api'],
  },
  {
    name: 'selector-keeps-an-old-version-behind-an-ingress',
    steps: [
      [
        server('checkout', {
          spec: {
            template: {
              metadata: { labels: { app: 'checkout', version: 'v2' } },
              spec: { terminationGracePeriodSeconds: 1, containers: [container('app', serves())] },
            },
          },
        }),
        service('checkout', {}, { selector: { app: 'checkout', version: 'v1' } }),
        ingress('shop', 'checkout', 80),
        server('help', {}, repeats('ERROR GET /favicon.ico 404')),
        service('help'),
      ],
      ready('checkout', 'help'),
      lasts(10),
    ],
    finds: ['service-selector', 'Service/checkout', 'version', 'v1'],
  },
  {
    name: 'port-renamed-in-a-rollout-under-its-service',
    steps: [
      [server('profile'), service('profile', { targetPort: 'http' })],
      ready('profile'),
      [
        caller('feed', 'PROFILE_URL', 'http://profile/'),
        server('profile', { container: { ports: [{ name: 'http-web', containerPort: 8080 }] } }),
      ],
      logged('feed', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/profile', 'http-web'],
  },
  {
    name: 'target-port-wrong-behind-an-ingress-and-a-sidecar',
    steps: [
      [
        workload('forum', {
          pod: {
            containers: [
              container('app', serves(3000), { ports: [{ containerPort: 3000 }] }),
              container('metrics', serves(9113), { ports: [{ containerPort: 9113 }] }),
            ],
          },
        }),
        service('forum', { targetPort: 8000 }),
        ingress('forum', 'forum', 80),
      ],
      ready('forum'),
      lasts(10),
    ],
    finds: ['service-port', 'Service/forum', '8000', '3000'],
  },
];
