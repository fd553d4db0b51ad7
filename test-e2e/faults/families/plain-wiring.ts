// One plain mistake between small services, diagnosed soon after it shows, and the same shapes with no mistake.
import type { Fault } from '../fault.ts';
import {
  caller,
  claiming,
  configMap,
  dependent,
  env,
  HOG,
  httpProbe,
  image,
  job,
  limits,
  print,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, inPhase, kubectl, lasts, logged, ready, restarted, waiting } from '../steps.ts';

const dials = (host: string, port: string) =>
  `while true; do timeout 2 nc ${host} ${port} </dev/null >/dev/null 2>&1 && echo "sync ok" || ` +
  `echo "sync failed: cannot connect to ${host}:${port}"; sleep 2; done`;

export const plainWiring: Fault[] = [
  {
    name: 'host-and-port-apart-and-port-wrong',
    steps: [
      [server('stock'), service('stock', { port: 8080 })],
      ready('stock'),
      [
        workload('picker', {
          script: dials('$STOCK_HOST', '$STOCK_PORT'),
          container: env({ STOCK_HOST: 'stock', STOCK_PORT: '8081' }),
        }),
      ],
      logged('picker', /failed/, 2),
    ],
    finds: ['dependency-port', 'Deployment/picker', '8081', '8080'],
  },
  {
    name: 'address-only-in-the-command',
    steps: [
      [server('rates'), service('rates')],
      ready('rates'),
      [workload('quoter', { script: 'while true; do wget -q -O- http://rate-svc/; sleep 2; done' })],
      logged('quoter', /bad address/, 2),
    ],
    finds: ['dependency-address', 'Deployment/quoter', 'rate-svc'],
  },
  {
    name: 'address-in-a-mounted-file',
    steps: [
      [server('tax'), service('tax'), configMap('till', { 'app.properties': 'mode=live\ntax.url=http://tax:9090/\n' })],
      ready('tax'),
      [
        workload('till', {
          script:
            'u=$(sed -n s/^tax.url=//p /etc/till/app.properties); while true; do timeout 2 wget -q -O- $u || echo "WARN tax lookup failed"; sleep 1; done',
          container: { volumeMounts: [{ name: 'config', mountPath: '/etc/till' }] },
          pod: { volumes: [{ name: 'config', configMap: { name: 'till' } }] },
        }),
      ],
      logged('till', /failed/, 3),
    ],
    finds: ['dependency-port', 'Deployment/till', '9090'],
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
    name: 'tcp-readiness-port-seen-early',
    steps: [
      [
        server('feed', { container: { readinessProbe: { tcpSocket: { port: 9090 }, periodSeconds: 3 } } }),
        service('feed'),
      ],
      event(/^Unhealthy/, 3),
    ],
    finds: ['readiness-port', 'Deployment/feed', '9090', '8080'],
  },
  {
    name: 'readiness-path-seen-early',
    steps: [
      [server('tags', { container: { readinessProbe: httpProbe({ path: '/ready' }) } }), service('tags')],
      event(/^Unhealthy.*404/, 3),
    ],
    finds: ['readiness-failing', 'Deployment/tags', '/ready', '404'],
  },
  {
    name: 'liveness-port-at-the-first-restart',
    steps: [[server('polls', { container: { livenessProbe: httpProbe({ port: 8090 }) } })], restarted('polls', 1)],
    finds: ['liveness-port', 'Deployment/polls', '8090', '8080'],
  },
  {
    name: 'liveness-comes-before-a-silent-start',
    steps: [
      [
        server('indexer', {
          script: `sleep 40; ${serves()}`,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 1, failureThreshold: 2 }) },
        }),
      ],
      restarted('indexer'),
    ],
    finds: ['liveness-timing', 'Deployment/indexer'],
  },
  {
    name: 'out-of-memory-at-the-first-restart',
    steps: [
      [workload('resizer', { script: `echo loading; ${HOG}`, container: limits({ memory: '20Mi' }) })],
      restarted('resizer', 1),
    ],
    finds: ['oom-killed', 'Deployment/resizer', '20Mi'],
  },
  {
    name: 'tag-absent-at-the-first-pull',
    steps: [
      [workload('badges', { container: { image: image.replace(/:\w+$/, ':1.0.7') } })],
      waiting('badges', /ErrImagePull|BackOff/),
    ],
    finds: ['image-not-found', 'Deployment/badges', '1.0.7'],
  },
  {
    name: 'secret-volume-absent-seen-early',
    steps: [
      [
        workload('signer', {
          container: { volumeMounts: [{ name: 'tls', mountPath: '/tls' }] },
          pod: { volumes: [{ name: 'tls', secret: { secretName: 'signer-tls' } }] },
        }),
      ],
      event(/^FailedMount/),
    ],
    finds: ['secret-missing', 'Deployment/signer', 'signer-tls'],
  },
  {
    name: 'claim-absent-seen-early',
    steps: [[workload('vault-sync', claiming('sync-state'))], event(/^FailedScheduling/)],
    finds: ['pvc-missing', 'Deployment/vault-sync', 'sync-state'],
  },
  {
    name: 'job-names-a-bad-row-before-its-totals',
    steps: [
      [
        job('import-prices', {
          script: `${print('reading prices.csv', 'ERROR: column "unit_cost" of relation "prices" does not exist', 'Summary: 0 imported, 1 failed', 'Import FAILED')}; exit 1`,
        }),
      ],
      event(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/import-prices', 'unit_cost'],
  },
  {
    name: 'one-process-binds-its-port-twice',
    steps: [
      [
        server('relay', {
          script:
            'echo starting admin; httpd -p 8080 -h /tmp; echo starting api on :8080; exec httpd -f -p 8080 -h /tmp',
        }),
      ],
      restarted('relay'),
    ],
    finds: ['port-conflict', 'Deployment/relay', '8080'],
  },
];

export const plainHealthy: Fault[] = [
  {
    name: 'caller-and-backend-start-together',
    steps: [
      [
        server('menu', { script: `sleep 6; ${serves()}`, container: { readinessProbe: httpProbe() } }),
        service('menu'),
        caller('kiosk', 'MENU_URL', 'http://menu/'),
      ],
      logged('kiosk', /INFO/, 2),
    ],
    finds: null,
  },
  {
    name: 'handled-errors-name-outside-hosts',
    steps: [
      [
        server(
          'link-checker',
          {},
          repeats(
            'WARN link check: dial tcp: lookup old-blog.example.org: no such host; marked as broken',
            'ERROR request 41 rejected: missing required field "url"',
            'INFO checked 120 links in 2.1s',
          ),
        ),
        service('link-checker'),
      ],
      logged('link-checker', /INFO/),
    ],
    finds: null,
  },
  {
    name: 'service-port-differs-from-named-target',
    steps: [
      [
        server('quotes', {
          replicas: 2,
          container: { livenessProbe: httpProbe({ port: 'http' }, { initialDelaySeconds: 10, timeoutSeconds: 5 }) },
        }),
        service('quotes', { port: 9000, targetPort: 'http' }),
      ],
      ready('quotes'),
      [
        workload('ticker', {
          script: dials('$QUOTES_HOST', '$QUOTES_TCP'),
          container: env({ QUOTES_HOST: 'quotes', QUOTES_TCP: '9000', METRICS_PORT: '9102' }),
        }),
      ],
      logged('ticker', /ok/, 2),
    ],
    finds: null,
  },
  {
    name: 'just-restarted-by-hand-beside-a-done-job',
    steps: [
      [server('docs'), service('docs'), job('seed', { script: print('0 errors, 0 failed') })],
      ready('docs'),
      inPhase('seed', 'Succeeded'),
      kubectl('rollout', 'restart', 'deployment/docs'),
      lasts(2),
    ],
    finds: null,
  },
];
