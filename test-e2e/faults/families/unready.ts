// Programs that run, stay unready, and say why.

import { withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  HEALTHY_SCRIPT,
  httpProbe,
  httpServer,
  httpServerScript,
  logLoopScript,
  pollingClient,
  printScript,
  service,
  workload,
} from '../manifests.ts';
import { waitForEvent, waitForLog, waitSeconds } from '../steps.ts';

export const unready: Fault[] = [
  {
    name: 'unready-for-an-expired-certificate',
    steps: [
      [
        workload('signer', {
          script: `(${logLoopScript(
            '{"time":"2027-01-02T08:55:01Z","level":"WARN","msg":"readiness check failed","check":"signing-cert","err":"certificate /certs/signer.pem expired on 2026-12-31"}',
            '{"time":"2027-01-02T08:55:01Z","level":"INFO","msg":"request","path":"/ready","status":503}',
          )}) & ${httpServerScript()}`,
          container: {
            ports: [{ name: 'web', containerPort: 8080 }],
            readinessProbe: { exec: { command: ['test', '-f', '/tmp/ready'] }, periodSeconds: 2 },
          },
        }),
        service('signer', { targetPort: 'web' }),
      ],
      waitForEvent(/Readiness probe failed/, 8),
    ],
    finds: ['readiness-failing', 'Deployment/signer', 'expired'],
  },
  {
    name: 'unready-while-a-changelog-lock-is-held',
    steps: [
      [
        workload('claims', {
          script: `${printScript(
            '2027-01-02 08:57:00.310  INFO 1 --- [main] c.e.claims.Application : Starting Application v3.8.1 using Java 21',
            '2027-01-02 08:57:01.004  WARN 1 --- [main] JpaBaseConfiguration : spring.jpa.open-in-view is enabled by default',
          )}; ${logLoopScript('2027-01-02 08:57:12.771  INFO 1 --- [main] liquibase.lockservice : Waiting for changelog lock....')}`,
          container: {
            ports: [{ containerPort: 8080 }],
            readinessProbe: httpProbe({ path: '/actuator/health/readiness' }),
          },
        }),
      ],
      waitForEvent(/Readiness probe failed/, 15),
      waitSeconds(20),
    ],
    finds: ['readiness-failing', 'Deployment/claims', 'changelog lock'],
  },
  {
    name: 'one-member-of-three-is-unready',
    steps: [
      [
        workload('search', {
          kind: 'StatefulSet',
          replicas: 3,
          script: `if [ "$(hostname)" = search-2 ]; then ${logLoopScript(
            '[2027-01-02T09:00:04,118][WARN ][o.e.c.c.ClusterFormationFailureHelper] [search-2] master not discovered yet: this node has not previously joined a bootstrapped cluster',
            '[2027-01-02T09:00:05,002][INFO ][o.e.m.j.JvmGcMonitorService] [search-2] [gc][41] overhead, spent [270ms] collecting in the last [1s]',
          )}; fi; touch /tmp/joined; ${HEALTHY_SCRIPT}`,
          container: { readinessProbe: { exec: { command: ['test', '-f', '/tmp/joined'] }, periodSeconds: 2 } },
          spec: { podManagementPolicy: 'Parallel' },
        }),
      ],
      waitForLog('search', /master not/, 10),
    ],
    finds: ['readiness-failing', 'StatefulSet/search', 'master not discovered'],
  },
  {
    name: 'unready-proxy-sidecar-takes-a-backend-out',
    steps: [
      [
        workload('rates', {
          pod: withSidecars(
            container(
              'mesh-proxy',
              logLoopScript(
                '2027-01-02T09:02:11.5Z\twarn\tca\tca request failed, starting attempt 3 in 412ms',
                '2027-01-02T09:02:11.9Z\twarn\tsds\tfailed to warm certificate: failed to generate workload certificate: token audience "mesh-ca" is not trusted',
              ),
              { readinessProbe: { exec: { command: ['test', '-f', '/tmp/warm'] }, periodSeconds: 2 } },
            ),
          ),
        }),
        service('rates'),
        pollingClient('quotes', 'RATES_URL', 'http://rates/'),
      ],
      waitForEvent(/Readiness probe failed/, 10),
      waitForLog('quotes', /ERROR/),
    ],
    finds: ['readiness-failing', 'Deployment/rates', 'mesh-proxy', 'not trusted'],
  },
  {
    name: 'vault-stays-sealed',
    steps: [
      [
        workload('vault', {
          kind: 'StatefulSet',
          script: `${printScript('==> Vault server started! Log data will stream in below:')}; ${logLoopScript('2027-01-02T09:11:00.100Z [INFO]  core: security barrier not initialized', '2027-01-02T09:11:00.101Z [INFO]  core: seal configuration missing, not initialized')}`,
          container: { readinessProbe: { exec: { command: ['sh', '-c', 'exit 2'] }, periodSeconds: 2 } },
        }),
      ],
      waitForEvent(/Readiness probe failed/, 15),
    ],
    finds: ['readiness-failing', 'StatefulSet/vault', 'not initialized'],
  },
  {
    name: 'consumer-unready-for-want-of-a-permission',
    steps: [
      [
        httpServer(
          'audit',
          { replicas: 2, container: { readinessProbe: httpProbe({ path: '/readyz', port: 'http' }) } },
          logLoopScript(
            '2027-01-02 09:12:00.001 ERROR 1 --- [consumer-0] o.a.k.clients.Metadata : Topic authorization failed for topics [audit.events]',
            '2027-01-02 09:12:00.300  INFO 1 --- [scheduling-1] c.e.audit.Stats : processed=0 lag=0',
          ),
        ),
        service('audit'),
      ],
      waitForEvent(/Readiness probe failed/, 20),
    ],
    finds: ['readiness-failing', 'Deployment/audit', 'audit.events'],
  },
  {
    name: 'node-never-listens-while-a-flag-store-refuses',
    steps: [
      [
        workload('onboarding', {
          script: logLoopScript(
            '{"level":40,"time":1798881200000,"pid":1,"msg":"feature flags not loaded, delaying listen","reason":"environment \\"prod-eu\\" is archived"}',
          ),
          container: {
            ports: [{ name: 'http', containerPort: 3000 }],
            readinessProbe: { tcpSocket: { port: 'http' }, periodSeconds: 2 },
          },
        }),
      ],
      waitForEvent(/Readiness probe failed/, 15),
      waitSeconds(20),
    ],
    finds: ['readiness-failing', 'Deployment/onboarding', /archived|flags not loaded/],
  },
  {
    name: 'readiness-command-says-why',
    steps: [
      [
        workload('replica', {
          kind: 'StatefulSet',
          container: {
            readinessProbe: { exec: { command: ['sh', '-c', 'cat /tmp/state; exit 1'] }, periodSeconds: 2 },
          },
          script: `echo "replication lag 5400s exceeds 30s" >/tmp/state; echo started; exec sleep 86400`,
        }),
      ],
      waitForEvent(/Readiness probe failed/, 10),
    ],
    finds: ['readiness-failing', 'StatefulSet/replica', 'replication lag'],
  },
];
