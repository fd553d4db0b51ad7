// Services, Ingresses, gateways and policies that keep traffic from its pods.
import type { Fault } from '../fault.ts';
import {
  configMap,
  container,
  crashScript,
  env,
  failFastClient,
  httpServer,
  httpServerScript,
  ingress,
  job,
  logLoopScript,
  manifest,
  networkPolicy,
  pollingClient,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import { kubectl, waitForLog, waitForPhase, waitForReady, waitForRestarts, waitSeconds } from '../steps.ts';

const timesOut = logLoopScript('ERROR Get "http://vault:80/keys": dial tcp: i/o timeout');
const vault = [
  httpServer('vault'),
  service('vault'),
  httpServer('signer', { container: env({ VAULT_URL: 'http://vault:80' }) }, timesOut),
];

const routes = (orders: string) =>
  `location /users/ { proxy_pass http://users:80; }\nlocation /orders/ { proxy_pass http://${orders}:80; }\n`;

const routed = (name: string, port: object) => {
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name, port } } }];
  return manifest('networking.k8s.io/v1', 'Ingress', name, {
    spec: { rules: [{ host: 'app.example.com', http: { paths } }] },
  });
};

export const routing: Fault[] = [
  {
    name: 'selector-value-wrong-with-a-caller',
    steps: [
      [
        httpServer('search'),
        service('search', {}, { selector: { app: 'search-api' } }),
        pollingClient('web', 'SEARCH_URL', 'http://search/'),
      ],
      waitForReady('search'),
      waitForLog('web', /ERROR/),
    ],
    finds: ['service-selector', 'Service/search', 'search-api'],
  },
  {
    name: 'selector-has-extra-label-and-no-caller',
    steps: [
      [httpServer('maps'), service('maps', {}, { selector: { app: 'maps', track: 'stable' } })],
      waitForReady('maps'),
      waitSeconds(10),
    ],
    finds: ['service-selector', 'Service/maps', 'track'],
  },
  {
    name: 'target-port-wrong-crashes-client',
    steps: [
      [httpServer('fees'), service('fees', { targetPort: 8000 }), failFastClient('teller', 'FEES_URL', 'http://fees/')],
      waitForReady('fees'),
      waitForRestarts('teller'),
    ],
    finds: ['service-port', 'Service/fees', '8000', '8080'],
  },
  {
    name: 'target-port-name-undeclared',
    steps: [[httpServer('news'), service('news', { targetPort: 'web' })], waitForReady('news'), waitSeconds(10)],
    finds: ['service-port', 'Service/news', 'web'],
  },
  {
    name: 'service-is-udp',
    steps: [
      [httpServer('ads'), service('ads', { protocol: 'UDP' }), pollingClient('page', 'ADS_URL', 'http://ads/')],
      waitForReady('ads'),
      waitForLog('page', /ERROR/),
    ],
    finds: ['service-protocol', 'Service/ads', 'UDP', 'TCP'],
  },
  {
    name: 'gateway-route-goes-to-another-service',
    staged: 'log lines',
    steps: [
      [
        ...['users', 'orders'].flatMap((name) => [httpServer(name), service(name)]),
        configMap('routes', { 'routes.conf': routes('users') }),
        httpServer(
          'gateway',
          withVolume({ configMap: { name: 'routes' } }),
          logLoopScript('"GET /users/7 HTTP/1.1" 200 upstream=users', '"GET /orders/12 HTTP/1.1" 404 upstream=users'),
        ),
      ],
      waitForReady('users', 'orders'),
      waitForLog('gateway', /404/),
    ],
    finds: ['route-misdirected', 'Service/orders', '/orders', 'users'],
  },
  {
    name: 'ingress-names-absent-service',
    steps: [[httpServer('shop'), service('shop'), ingress('public', 'shop-v2', 80)], waitForReady('shop')],
    finds: ['ingress-broken', 'Ingress/public', 'shop-v2'],
  },
  {
    name: 'ingress-names-absent-port',
    steps: [[httpServer('admin'), service('admin'), ingress('staff', 'admin', 8443)], waitForReady('admin')],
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
      waitForReady('vault'),
      waitForLog('signer', /timeout/),
    ],
    finds: ['network-policy', 'NetworkPolicy/vault-callers', 'signer'],
  },
  {
    name: 'policy-denies-all-egress',
    staged: 'log lines',
    steps: [
      [...vault, networkPolicy('lockdown', { podSelector: {}, policyTypes: ['Egress'] })],
      waitForReady('vault'),
      waitForLog('signer', /timeout/),
    ],
    finds: ['network-policy', 'NetworkPolicy/lockdown', /egress/i],
  },
  {
    name: 'service-selects-another-workload',
    steps: [
      [
        httpServer('cart'),
        workload('cart-worker', { script: 'echo consuming; exec sleep 86400' }),
        service('cart', {}, { selector: { app: 'cart-worker' } }),
        pollingClient('web', 'CART_URL', 'http://cart/'),
      ],
      waitForReady('cart', 'cart-worker'),
      waitForLog('web', /ERROR/, 6),
    ],
    finds: ['service-selector', 'Service/cart', 'cart-worker'],
  },
  {
    name: 'second-port-of-a-service-is-wrong',
    steps: [
      [
        httpServer(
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
        pollingClient('admin', 'USERS_RPC', 'http://users:9090/'),
      ],
      waitForReady('users'),
      waitForLog('admin', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/users', '9091', '9090'],
  },
  {
    name: 'target-port-wrong-with-none-declared',
    steps: [
      [
        workload('fonts', { script: httpServerScript(5000) }),
        service('fonts', { targetPort: 80 }),
        pollingClient('site', 'FONTS_URL', 'http://fonts/'),
      ],
      waitForReady('fonts'),
      waitForLog('site', /ERROR/, 6),
    ],
    finds: ['service-port', 'Service/fonts', '5000', /\b80\b/],
  },
  {
    name: 'selector-uses-another-label-key',
    steps: [
      [
        httpServer('reviews'),
        service('reviews', {}, { selector: { 'app.kubernetes.io/name': 'reviews' } }),
        ingress('public', 'reviews', 80),
      ],
      waitForReady('reviews'),
      waitSeconds(10),
    ],
    finds: ['service-selector', 'Service/reviews', 'app.kubernetes.io/name'],
  },
  {
    name: 'target-port-left-to-default',
    steps: [
      [httpServer('inventory'), service('inventory', { targetPort: undefined })],
      waitForReady('inventory'),
      [pollingClient('basket', 'INVENTORY_URL', 'http://inventory/')],
      waitForLog('basket', /ERROR/),
    ],
    finds: ['service-port', 'Service/inventory', /\b80\b/, '8080'],
  },
  {
    name: 'ingress-names-absent-port-name',
    steps: [
      [httpServer('blog'), service('blog', { name: 'web' }), routed('blog', { name: 'http' })],
      waitForReady('blog'),
    ],
    finds: ['ingress-broken', 'Ingress/blog', 'http', 'web'],
  },
  {
    name: 'selector-changed-under-a-working-caller',
    steps: [
      [httpServer('coupons'), service('coupons')],
      waitForReady('coupons'),
      [pollingClient('cart', 'COUPONS_URL', 'http://coupons/')],
      waitForLog('cart', /INFO/, 2),
      kubectl('patch', 'service/coupons', '-p', '{"spec":{"selector":{"app":"coupon"}}}'),
      waitForLog('cart', /ERROR/, 2),
    ],
    finds: ['service-selector', 'Service/coupons', /coupon\b/],
  },
  {
    name: 'target-port-digits-swapped',
    steps: [
      [httpServer('avatars', { replicas: 2 }), service('avatars', { targetPort: 8008 })],
      waitForReady('avatars'),
    ],
    finds: ['service-port', 'Service/avatars', '8008', '8080'],
  },
  {
    name: 'udp-service-crashes-its-client',
    steps: [
      [httpServer('tokens'), service('tokens', { protocol: 'UDP' })],
      waitForReady('tokens'),
      [failFastClient('login', 'TOKENS_URL', 'http://tokens/')],
      waitForRestarts('login', 1),
    ],
    finds: ['service-protocol', 'Service/tokens', 'UDP'],
  },
  {
    name: 'nginx-upstream-name-is-wrong',
    steps: [
      [httpServer('catalog'), service('catalog')],
      waitForReady('catalog'),
      [
        configMap('front-conf', { 'site.conf': 'server {\n  location / { proxy_pass http://catalogue; }\n}\n' }),
        workload(
          'front',
          withVolume(
            { configMap: { name: 'front-conf' } },
            {
              script: crashScript(
                '/docker-entrypoint.sh: Configuration complete; ready for start up',
                'nginx: [emerg] host not found in upstream "catalogue" in /data/site.conf:2',
              ),
            },
          ),
        ),
      ],
      waitForRestarts('front', 1),
    ],
    finds: ['route-misdirected', 'Service/catalog', 'catalogue'],
  },
  {
    name: 'job-calls-a-service-with-a-bad-selector',
    steps: [
      [httpServer('ledger'), service('ledger', {}, { selector: { app: 'ledger-api' } })],
      waitForReady('ledger'),
      [
        job('close-day', {
          script: 'timeout 3 wget -q -O- $LEDGER_URL || { echo "could not reach $LEDGER_URL"; exit 1; }',
          container: env({ LEDGER_URL: 'http://ledger/' }),
        }),
      ],
      waitForPhase('close-day', 'Failed'),
    ],
    finds: ['service-selector', 'Service/ledger', 'ledger-api'],
  },
  {
    name: 'selector-keeps-an-old-version-behind-an-ingress',
    steps: [
      [
        httpServer('checkout', {
          spec: {
            template: {
              metadata: { labels: { app: 'checkout', version: 'v2' } },
              spec: { terminationGracePeriodSeconds: 1, containers: [container('app', httpServerScript())] },
            },
          },
        }),
        service('checkout', {}, { selector: { app: 'checkout', version: 'v1' } }),
        ingress('shop', 'checkout', 80),
        httpServer('help', {}, logLoopScript('ERROR GET /favicon.ico 404')),
        service('help'),
      ],
      waitForReady('checkout', 'help'),
      waitSeconds(10),
    ],
    finds: ['service-selector', 'Service/checkout', 'version', 'v1'],
  },
  {
    name: 'port-renamed-in-a-rollout-under-its-service',
    steps: [
      [httpServer('profile'), service('profile', { targetPort: 'http' })],
      waitForReady('profile'),
      [
        pollingClient('feed', 'PROFILE_URL', 'http://profile/'),
        httpServer('profile', { container: { ports: [{ name: 'http-web', containerPort: 8080 }] } }),
      ],
      waitForLog('feed', /ERROR/, 6),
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
              container('app', httpServerScript(3000), { ports: [{ containerPort: 3000 }] }),
              container('metrics', httpServerScript(9113), { ports: [{ containerPort: 9113 }] }),
            ],
          },
        }),
        service('forum', { targetPort: 8000 }),
        ingress('forum', 'forum', 80),
      ],
      waitForReady('forum'),
      waitSeconds(10),
    ],
    finds: ['service-port', 'Service/forum', '8000', '3000'],
  },
];
