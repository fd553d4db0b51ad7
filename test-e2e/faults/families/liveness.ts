// Liveness and startup probes that kill a container.

import { withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  env,
  httpProbe,
  httpServer,
  httpServerScript,
  limits,
  logLoopScript,
  pollingClient,
  service,
  workload,
} from '../manifests.ts';
import { waitForReady, waitForRestarts } from '../steps.ts';

const slowStart = `echo loading the model; sleep 40; ${httpServerScript()}`;

export const liveness: Fault[] = [
  {
    name: 'liveness-on-wrong-port',
    steps: [
      [httpServer('auth', { container: { livenessProbe: httpProbe({ port: 8081 }), ...limits({ memory: '64Mi' }) } })],
      waitForRestarts('auth'),
    ],
    finds: ['liveness-port', 'Deployment/auth', '8081', '8080'],
  },
  {
    name: 'tcp-liveness-on-wrong-port-with-none-declared',
    steps: [
      [
        workload('kv', {
          kind: 'StatefulSet',
          script: httpServerScript(6379),
          container: { livenessProbe: { tcpSocket: { port: 6380 }, periodSeconds: 2 } },
        }),
      ],
      waitForRestarts('kv'),
    ],
    finds: ['liveness-port', 'StatefulSet/kv', '6380'],
  },
  {
    name: 'liveness-speaks-tls-to-plain-http',
    steps: [
      [httpServer('docs', { container: { livenessProbe: httpProbe({ scheme: 'HTTPS' }) } })],
      waitForRestarts('docs'),
    ],
    finds: ['liveness-protocol', 'Deployment/docs', /HTTPS/i],
  },
  {
    name: 'liveness-kills-slow-starter',
    steps: [
      [
        httpServer('suggest', {
          script: slowStart,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 1, failureThreshold: 2 }) },
        }),
      ],
      waitForRestarts('suggest'),
    ],
    finds: ['liveness-timing', 'Deployment/suggest', /liveness/i, /initialDelaySeconds|\d+ ?s/],
  },
  {
    name: 'liveness-path-absent',
    steps: [
      [httpServer('coupons', { container: { livenessProbe: httpProbe({ path: '/actuator/live' }) } })],
      waitForRestarts('coupons'),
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
      waitForRestarts('beat'),
    ],
    finds: ['liveness-failing', 'DaemonSet/beat', '/tmp/heartbeat'],
  },
  {
    name: 'startup-probe-gives-up',
    steps: [
      [
        httpServer('legacy', {
          script: slowStart,
          container: { startupProbe: httpProbe({}, { failureThreshold: 3 }), livenessProbe: httpProbe() },
        }),
      ],
      waitForRestarts('legacy'),
    ],
    finds: ['startup-probe-failing', 'Deployment/legacy', /startup/i],
  },
  {
    name: 'sidecar-liveness-on-the-wrong-named-port',
    steps: [
      [
        workload('shelf', {
          pod: withSidecars(
            container('metrics', httpServerScript(9102), {
              ports: [
                { name: 'metrics', containerPort: 9102 },
                { name: 'admin', containerPort: 9901 },
              ],
              livenessProbe: httpProbe({ port: 'admin' }),
            }),
          ),
        }),
      ],
      waitForRestarts('shelf'),
    ],
    finds: ['liveness-port', 'Deployment/shelf', 'metrics', /9901|admin/],
  },
  {
    name: 'native-sidecar-never-passes-start-up',
    steps: [
      [
        workload('quotes', {
          pod: {
            initContainers: [
              container('mesh', httpServerScript(15021), {
                restartPolicy: 'Always',
                startupProbe: httpProbe({ port: 15021, path: '/healthz/ready' }),
              }),
            ],
          },
        }),
      ],
      waitForRestarts('quotes'),
    ],
    finds: ['startup-probe-failing', 'Deployment/quotes', 'mesh', '/healthz/ready'],
  },
  {
    name: 'liveness-times-out',
    steps: [
      [
        httpServer('audit', {
          container: { livenessProbe: { exec: { command: ['sleep', '4'] }, timeoutSeconds: 1, periodSeconds: 2 } },
        }),
      ],
      waitForRestarts('audit'),
    ],
    finds: ['liveness-timing', 'Deployment/audit', /timeout|timed out/i, /\b1 ?s|timeoutSeconds/],
  },
  {
    name: 'liveness-kill-amid-talk-of-memory',
    steps: [
      [
        httpServer(
          'graph',
          { container: { ...limits({ memory: '64Mi' }), livenessProbe: httpProbe({ path: '/livez' }) } },
          logLoopScript('WARN cache is out of memory, evicting 20 entries'),
        ),
      ],
      waitForRestarts('graph'),
    ],
    finds: ['liveness-failing', 'Deployment/graph', '/livez'],
  },
  {
    name: 'liveness-path-needs-a-login',
    steps: [
      [
        httpServer('admin-ui', {
          script: `echo /healthz:ops:placeholder >/tmp/httpd.conf; ${httpServerScript()} -c /tmp/httpd.conf`,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 3, timeoutSeconds: 3 }) },
        }),
      ],
      waitForRestarts('admin-ui'),
    ],
    finds: ['liveness-failing', 'Deployment/admin-ui', '/healthz', '401'],
  },
  {
    name: 'liveness-port-at-the-first-restart',
    steps: [
      [httpServer('polls', { container: { livenessProbe: httpProbe({ port: 8090 }) } })],
      waitForRestarts('polls', 1),
    ],
    finds: ['liveness-port', 'Deployment/polls', '8090', '8080'],
  },
  {
    name: 'liveness-comes-before-a-silent-start',
    steps: [
      [
        httpServer('indexer', {
          script: `sleep 40; ${httpServerScript()}`,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 1, failureThreshold: 2 }) },
        }),
      ],
      waitForRestarts('indexer'),
    ],
    finds: ['liveness-timing', 'Deployment/indexer'],
  },
  {
    name: 'port-variable-moves-the-server',
    steps: [
      [
        httpServer('search', {
          kind: 'StatefulSet',
          script:
            'mkdir /tmp/w; echo ok >/tmp/w/healthz; echo "Server running at http://0.0.0.0:$PORT/"; exec httpd -f -p $PORT -h /tmp/w',
          container: { ...env({ PORT: '9200' }), livenessProbe: httpProbe({ port: 'http' }) },
        }),
      ],
      waitForRestarts('search', 1),
    ],
    finds: ['liveness-port', 'StatefulSet/search', '8080', '9200'],
  },
  {
    name: 'liveness-path-renamed-in-a-stateful-rollout',
    steps: [
      [httpServer('registry', { kind: 'StatefulSet', container: { livenessProbe: httpProbe() } })],
      waitForReady('registry'),
      [
        httpServer('registry', {
          kind: 'StatefulSet',
          container: { livenessProbe: httpProbe({ path: '/health/live' }) },
        }),
      ],
      waitForRestarts('registry'),
    ],
    finds: ['liveness-failing', 'StatefulSet/registry', '/health/live', '404'],
  },
  {
    name: 'liveness-kills-a-jvm-that-exits-politely',
    steps: [
      [
        workload('reports', {
          script:
            `trap 'echo "INFO [SpringApplicationShutdownHook] Commencing graceful shutdown"; exit 143' TERM; ` +
            `echo "INFO [main] Starting ReportsApplication using Java 21"; echo "INFO [main] Tomcat initialized with port 8080 (http)"; ` +
            `for i in $(seq 60); do echo "INFO [main] Compiling report template $i of 60"; sleep 1; done; ${httpServerScript()}`,
          container: {
            ports: [{ name: 'http', containerPort: 8080 }],
            livenessProbe: httpProbe({ port: 'http' }, { initialDelaySeconds: 5 }),
          },
          pod: { terminationGracePeriodSeconds: 5 },
        }),
      ],
      waitForRestarts('reports'),
    ],
    finds: ['liveness-timing', 'Deployment/reports', /liveness/i],
  },
  {
    name: 'liveness-calls-curl-which-the-image-lacks',
    steps: [
      [
        httpServer('exporter', {
          kind: 'DaemonSet',
          container: {
            livenessProbe: { exec: { command: ['sh', '-c', 'curl -fs localhost:8080/healthz'] }, periodSeconds: 2 },
          },
        }),
      ],
      waitForRestarts('exporter'),
    ],
    finds: ['liveness-failing', 'DaemonSet/exporter', 'curl', 'not found'],
  },
  {
    name: 'start-up-probe-ends-a-log-replay',
    steps: [
      [
        workload('tsdb', {
          kind: 'StatefulSet',
          script: `for i in $(seq 300); do echo "level=info component=tsdb msg=\\"WAL segment loaded\\" segment=$i maxSegment=300"; sleep 1; done; ${httpServerScript(9090)}`,
          container: {
            ports: [{ name: 'web', containerPort: 9090 }],
            startupProbe: httpProbe({ port: 'web' }, { failureThreshold: 5 }),
          },
        }),
      ],
      waitForRestarts('tsdb'),
    ],
    finds: ['startup-probe-failing', 'StatefulSet/tsdb', /9090|web/],
  },
  {
    name: 'liveness-fails-once-a-worker-hangs',
    steps: [
      [
        httpServer(
          'encoder',
          { container: { livenessProbe: httpProbe({ port: 'http' }) } },
          `sleep 12; echo "ERROR watchdog: event loop blocked, marking unhealthy"; rm /tmp/www/healthz`,
        ),
      ],
      waitForRestarts('encoder'),
    ],
    finds: ['liveness-failing', 'Deployment/encoder', '/healthz'],
  },
  {
    name: 'liveness-uses-the-services-port',
    steps: [
      [
        httpServer('cms', { container: { livenessProbe: httpProbe({ port: 80 }), readinessProbe: httpProbe() } }),
        service('cms'),
        pollingClient('www', 'CMS_URL', 'http://cms/'),
      ],
      waitForRestarts('cms'),
    ],
    finds: ['liveness-port', 'Deployment/cms', /\b80\b/, '8080'],
  },
];
