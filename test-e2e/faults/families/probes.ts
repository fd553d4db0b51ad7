import type { Fault } from '../fault.ts';
import { barePod, caller, httpProbe, limits, server, serves, service, workload } from '../manifests.ts';
import { event, logged, ready, restarted } from '../steps.ts';

const failing = (kind: string) => event(new RegExp(`${kind} probe failed`), 8);
const slowStart = `echo loading the model; sleep 40; ${serves()}`;

export const probes: Fault[] = [
  {
    name: 'liveness-on-wrong-port',
    steps: [
      [server('auth', { container: { livenessProbe: httpProbe({ port: 8081 }), ...limits({ memory: '64Mi' }) } })],
      restarted('auth'),
    ],
    finds: ['liveness-port', 'Deployment/auth', '8081', '8080'],
  },
  {
    name: 'tcp-liveness-on-wrong-port-with-none-declared',
    steps: [
      [
        workload('kv', {
          kind: 'StatefulSet',
          script: serves(6379),
          container: { livenessProbe: { tcpSocket: { port: 6380 }, periodSeconds: 2 } },
        }),
      ],
      restarted('kv'),
    ],
    finds: ['liveness-port', 'StatefulSet/kv', '6380'],
  },
  {
    name: 'liveness-speaks-tls-to-plain-http',
    steps: [[server('docs', { container: { livenessProbe: httpProbe({ scheme: 'HTTPS' }) } })], restarted('docs')],
    finds: ['liveness-protocol', 'Deployment/docs', /HTTPS/i],
  },
  {
    name: 'liveness-kills-slow-starter',
    steps: [
      [
        server('suggest', {
          script: slowStart,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 1, failureThreshold: 2 }) },
        }),
      ],
      restarted('suggest'),
    ],
    finds: ['liveness-timing', 'Deployment/suggest', /liveness/i, /initialDelaySeconds|\d+ ?s/],
  },
  {
    name: 'liveness-path-absent',
    steps: [
      [server('coupons', { container: { livenessProbe: httpProbe({ path: '/actuator/live' }) } })],
      restarted('coupons'),
    ],
    finds: ['liveness-failing', 'Deployment/coupons', '/actuator/live', '404'],
  },
  {
    name: 'liveness-command-fails',
    steps: [
      [
        workload('beat', {
          kind: 'DaemonSet',
          container: {
            livenessProbe: { exec: { command: ['cat', '/tmp/heartbeat'] }, periodSeconds: 3, timeoutSeconds: 5 },
          },
        }),
      ],
      restarted('beat'),
    ],
    finds: ['liveness-failing', 'DaemonSet/beat', '/tmp/heartbeat'],
  },
  {
    name: 'readiness-on-wrong-port-with-a-caller',
    steps: [
      [
        server('stock', { container: { readinessProbe: httpProbe({ port: 9090 }) } }),
        service('stock'),
        caller('web', 'STOCK_URL', 'http://stock/'),
      ],
      failing('Readiness'),
      logged('web', /ERROR/),
    ],
    finds: ['readiness-port', 'Deployment/stock', '9090', '8080'],
  },
  {
    name: 'readiness-names-an-undeclared-port',
    steps: [
      [server('geo', { container: { readinessProbe: httpProbe({ port: 'admin' }) } })],
      event(/Readiness probe errored/, 5),
    ],
    finds: ['readiness-port', 'Deployment/geo', 'admin'],
  },
  {
    name: 'readiness-speaks-tls-in-rollout',
    steps: [
      [server('blog', { container: { readinessProbe: httpProbe() } })],
      ready('blog'),
      [server('blog', { container: { readinessProbe: httpProbe({ scheme: 'HTTPS' }) } })],
      failing('Readiness'),
    ],
    finds: ['readiness-protocol', 'Deployment/blog', /HTTPS/i],
  },
  {
    name: 'readiness-speaks-grpc-to-http',
    steps: [
      [server('fraud', { container: { readinessProbe: { grpc: { port: 8080 }, periodSeconds: 2 } } })],
      failing('Readiness'),
    ],
    finds: ['readiness-protocol', 'Deployment/fraud', /grpc/i],
  },
  {
    name: 'readiness-path-absent',
    steps: [
      [
        server('reviews', {
          container: {
            readinessProbe: httpProbe({ path: '/ready' }),
            livenessProbe: httpProbe({}, { failureThreshold: 20 }),
          },
        }),
      ],
      failing('Readiness'),
    ],
    finds: ['readiness-failing', 'Deployment/reviews', '/ready', '404'],
  },
  {
    name: 'readiness-lost-after-serving',
    steps: [
      [
        barePod('replica', {
          script: `(sleep 12; rm /tmp/www/healthz) & ${serves()}`,
          container: { readinessProbe: httpProbe() },
        }),
      ],
      event(/Readiness probe failed.*404/, 8),
    ],
    finds: ['readiness-failing', 'Pod/replica', '/healthz', '404'],
  },
  {
    name: 'startup-probe-gives-up',
    steps: [
      [
        server('legacy', {
          script: slowStart,
          container: { startupProbe: httpProbe({}, { failureThreshold: 3 }), livenessProbe: httpProbe() },
        }),
      ],
      restarted('legacy'),
    ],
    finds: ['startup-probe-failing', 'Deployment/legacy', /startup/i],
  },
];
