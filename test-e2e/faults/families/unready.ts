// Programs that run, stay unready, and say why.
import type { Fault } from '../fault.ts';
import {
  caller,
  container,
  HEALTHY,
  httpProbe,
  print,
  repeats,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { beside } from '../shapes.ts';
import { event, lasts, logged } from '../steps.ts';

export const unready: Fault[] = [
  {
    name: 'unready-for-an-expired-certificate',
    steps: [
      [
        workload('signer', {
          script: `(${repeats(
            '{"time":"2027-01-02T08:55:01Z","level":"WARN","msg":"readiness check failed","check":"signing-cert","err":"certificate /certs/signer.pem expired on 2026-12-31"}',
            '{"time":"2027-01-02T08:55:01Z","level":"INFO","msg":"request","path":"/ready","status":503}',
          )}) & ${serves()}`,
          container: {
            ports: [{ name: 'web', containerPort: 8080 }],
            readinessProbe: { exec: { command: ['test', '-f', '/tmp/ready'] }, periodSeconds: 2 },
          },
        }),
        service('signer', { targetPort: 'web' }),
      ],
      event(/Readiness probe failed/, 8),
    ],
    finds: ['readiness-failing', 'Deployment/signer', 'expired'],
  },
  {
    name: 'unready-while-a-changelog-lock-is-held',
    steps: [
      [
        workload('claims', {
          script: `${print(
            '2027-01-02 08:57:00.310  INFO 1 --- [main] c.e.claims.Application : Starting Application v3.8.1 using Java 21',
            '2027-01-02 08:57:01.004  WARN 1 --- [main] JpaBaseConfiguration : spring.jpa.open-in-view is enabled by default',
          )}; ${repeats('2027-01-02 08:57:12.771  INFO 1 --- [main] liquibase.lockservice : Waiting for changelog lock....')}`,
          container: {
            ports: [{ containerPort: 8080 }],
            readinessProbe: httpProbe({ path: '/actuator/health/readiness' }),
          },
        }),
      ],
      event(/Readiness probe failed/, 15),
      lasts(20),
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
          script: `if [ "$(hostname)" = search-2 ]; then ${repeats(
            '[2027-01-02T09:00:04,118][WARN ][o.e.c.c.ClusterFormationFailureHelper] [search-2] master not discovered yet: this node has not previously joined a bootstrapped cluster',
            '[2027-01-02T09:00:05,002][INFO ][o.e.m.j.JvmGcMonitorService] [search-2] [gc][41] overhead, spent [270ms] collecting in the last [1s]',
          )}; fi; touch /tmp/joined; ${HEALTHY}`,
          container: { readinessProbe: { exec: { command: ['test', '-f', '/tmp/joined'] }, periodSeconds: 2 } },
          spec: { podManagementPolicy: 'Parallel' },
        }),
      ],
      logged('search', /master not/, 10),
    ],
    finds: ['readiness-failing', 'StatefulSet/search', 'master not discovered'],
  },
  {
    name: 'unready-proxy-sidecar-takes-a-backend-out',
    steps: [
      [
        workload('rates', {
          pod: beside(
            container(
              'mesh-proxy',
              repeats(
                '2027-01-02T09:02:11.5Z\twarn\tca\tca request failed, starting attempt 3 in 412ms',
                '2027-01-02T09:02:11.9Z\twarn\tsds\tfailed to warm certificate: failed to generate workload certificate: token audience "mesh-ca" is not trusted',
              ),
              { readinessProbe: { exec: { command: ['test', '-f', '/tmp/warm'] }, periodSeconds: 2 } },
            ),
          ),
        }),
        service('rates'),
        caller('quotes', 'RATES_URL', 'http://rates/'),
      ],
      event(/Readiness probe failed/, 10),
      logged('quotes', /ERROR/),
    ],
    finds: ['readiness-failing', 'Deployment/rates', 'mesh-proxy', 'not trusted'],
  },
  {
    name: 'vault-stays-sealed',
    steps: [
      [
        workload('vault', {
          kind: 'StatefulSet',
          script: `${print('==> Vault server started! Log data will stream in below:')}; ${repeats('2027-01-02T09:11:00.100Z [INFO]  core: security barrier not initialized', '2027-01-02T09:11:00.101Z [INFO]  core: seal configuration missing, not initialized')}`,
          container: { readinessProbe: { exec: { command: ['sh', '-c', 'exit 2'] }, periodSeconds: 2 } },
        }),
      ],
      event(/Readiness probe failed/, 15),
    ],
    finds: ['readiness-failing', 'StatefulSet/vault', 'not initialized'],
  },
  {
    name: 'consumer-unready-for-want-of-a-permission',
    steps: [
      [
        server(
          'audit',
          { replicas: 2, container: { readinessProbe: httpProbe({ path: '/readyz', port: 'http' }) } },
          repeats(
            '2027-01-02 09:12:00.001 ERROR 1 --- [consumer-0] o.a.k.clients.Metadata : Topic authorization failed for topics [audit.events]',
            '2027-01-02 09:12:00.300  INFO 1 --- [scheduling-1] c.e.audit.Stats : processed=0 lag=0',
          ),
        ),
        service('audit'),
      ],
      event(/Readiness probe failed/, 20),
    ],
    finds: ['readiness-failing', 'Deployment/audit', 'audit.events'],
  },
  {
    name: 'node-never-listens-while-a-flag-store-refuses',
    steps: [
      [
        workload('onboarding', {
          script: repeats(
            '{"level":40,"time":1798881200000,"pid":1,"msg":"feature flags not loaded, delaying listen","reason":"environment \\"prod-eu\\" is archived"}',
          ),
          container: {
            ports: [{ name: 'http', containerPort: 3000 }],
            readinessProbe: { tcpSocket: { port: 'http' }, periodSeconds: 2 },
          },
        }),
      ],
      event(/Readiness probe failed/, 15),
      lasts(20),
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
      event(/Readiness probe failed/, 10),
    ],
    finds: ['readiness-failing', 'StatefulSet/replica', 'replication lag'],
  },
];
