// Claims that do not bind, and volumes that cannot be mounted or written.
import type { Fault } from '../fault.ts';
import {
  barePod,
  claim,
  claiming,
  configMap,
  container,
  dies,
  HEALTHY,
  job,
  mounting,
  secret,
  server,
  storageClass,
  volume,
  workload,
} from '../manifests.ts';
import { event, kubectl, lasts, podWhere, ready, restarted, unscheduled } from '../steps.ts';

const asUser = { securityContext: { runAsUser: 1000 } };

export const storage: Fault[] = [
  {
    name: 'claim-absent',
    steps: [[workload('wiki', claiming('wiki-pages'))], ...unscheduled],
    finds: ['pvc-missing', 'Deployment/wiki', 'wiki-pages'],
  },
  {
    name: 'class-absent-in-claim-template',
    steps: [
      [
        storageClass('fast'),
        workload('queue', { kind: 'StatefulSet', spec: { volumeClaimTemplates: [claim('data', 'fast-ssd')] } }),
      ],
      ...unscheduled,
    ],
    finds: ['pvc-storage-class', 'StatefulSet/queue', 'fast-ssd'],
  },
  {
    name: 'volume-too-small',
    steps: [
      [
        storageClass('media'),
        volume('media-1', 'media', '2Gi'),
        claim('photos', 'media', '50Gi'),
        workload('gallery', claiming('photos')),
      ],
      ...unscheduled,
    ],
    finds: ['pvc-capacity', 'Deployment/gallery', '50Gi', '2Gi'],
  },
  {
    name: 'volume-too-small-with-no-class-object',
    steps: [
      [volume('scratch-1', 'scratch', '1Gi'), claim('work', 'scratch', '8Gi'), job('sort', claiming('work'))],
      ...unscheduled,
    ],
    finds: ['pvc-capacity', 'Job/sort', '8Gi'],
  },
  {
    name: 'volume-lacks-access-mode',
    steps: [
      [
        storageClass('shared'),
        volume('shared-1', 'shared'),
        claim('uploads', 'shared', '1Gi', { accessModes: ['ReadWriteMany'] }),
        workload('cms', claiming('uploads')),
      ],
      ...unscheduled,
    ],
    finds: ['pvc-access-mode', 'Deployment/cms', /ReadWriteMany|RWX/],
  },
  {
    name: 'claim-selector-matches-no-volume',
    steps: [
      [
        storageClass('tiered'),
        volume('tiered-1', 'tiered', '1Gi', { tier: 'silver' }),
        claim('archive', 'tiered', '1Gi', { selector: { matchLabels: { tier: 'gold' } } }),
        workload('vault', claiming('archive')),
      ],
      ...unscheduled,
    ],
    finds: ['pvc-selector', 'Deployment/vault', 'tier', 'gold'],
  },
  {
    name: 'volume-bound-to-another-claim',
    steps: [
      [storageClass('reports'), volume('reports-1', 'reports'), claim('last-year', 'reports')],
      kubectl('wait', 'pvc/last-year', '--for=jsonpath={.status.phase}=Bound', '--timeout=90s'),
      [claim('this-year', 'reports', '1Gi', { volumeName: 'reports-1' }), workload('reporter', claiming('this-year'))],
      ...unscheduled,
    ],
    finds: ['pv-occupied', 'Deployment/reporter', 'reports-1', 'last-year'],
  },
  {
    name: 'volume-released-and-retained',
    steps: [
      [storageClass('audit'), volume('audit-1', 'audit'), claim('trail-old', 'audit')],
      kubectl('wait', 'pvc/trail-old', '--for=jsonpath={.status.phase}=Bound', '--timeout=90s'),
      kubectl('delete', 'pvc/trail-old'),
      [claim('trail', 'audit'), workload('auditor', claiming('trail'))],
      ...unscheduled,
    ],
    finds: ['pv-occupied', 'Deployment/auditor', 'audit-1'],
  },
  {
    name: 'host-path-absent',
    steps: [
      [workload('shipper', mounting({ hostPath: { path: '/srv/journal', type: 'Directory' } }, { kind: 'DaemonSet' }))],
      event(/^FailedMount.*hostPath/, 3),
    ],
    finds: ['mount-failed', 'DaemonSet/shipper', '/srv/journal'],
  },
  {
    name: 'volume-owned-by-root',
    steps: [
      [
        volume('notes-1', 'notes'),
        claim('notes', 'notes'),
        workload(
          'notes',
          claiming('notes', {
            script: `echo opening store; touch /data/store.lock && ${HEALTHY.replace(';', ' &&')}`,
            pod: asUser,
          }),
        ),
      ],
      restarted('notes'),
    ],
    finds: ['volume-permission', 'Deployment/notes', '/data'],
  },
  {
    name: 'volume-mounted-read-only',
    steps: [
      [
        workload(
          'spool',
          mounting(
            { emptyDir: {} },
            {
              script: 'mkdir /data/outbox && exec sleep 86400',
              container: { volumeMounts: [{ name: 'data', mountPath: '/data', readOnly: true }] },
            },
          ),
        ),
      ],
      restarted('spool'),
    ],
    finds: ['volume-permission', 'Deployment/spool', '/data', /read-?only/i],
  },
  {
    name: 'volume-fills-up',
    steps: [
      [
        workload(
          'wal',
          mounting(
            { emptyDir: { medium: 'Memory', sizeLimit: '1Mi' } },
            { kind: 'StatefulSet', script: 'dd if=/dev/zero of=/data/segment bs=1M count=4 && exec sleep 86400' },
          ),
        ),
      ],
      restarted('wal'),
    ],
    finds: ['volume-full', 'StatefulSet/wal', '/data'],
  },
  {
    name: 'root-file-system-is-read-only',
    steps: [
      [
        barePod('pidfile', {
          script: 'echo booting; echo $$ >/tmp/app.pid && exec sleep 86400',
          container: { securityContext: { readOnlyRootFilesystem: true } },
        }),
      ],
      restarted('pidfile'),
    ],
    finds: ['volume-permission', 'Pod/pidfile', '/tmp/app.pid', /read-?only/i],
  },
  {
    name: 'secret-file-readable-by-root-only',
    steps: [
      [
        secret('signing', { 'key.pem': 'x' }),
        workload(
          'stamp',
          mounting(
            { secret: { secretName: 'signing', defaultMode: 0o400 } },
            { script: 'cat /data/key.pem && exec sleep 86400', pod: { securityContext: { runAsUser: 1001 } } },
          ),
        ),
      ],
      restarted('stamp'),
    ],
    finds: ['volume-permission', 'Deployment/stamp', '/data', '1001'],
  },
  {
    name: 'read-only-root-after-hardening',
    steps: [
      [
        workload('web-cache', {
          script:
            'mkdir -p /var/cache/nginx 2>/dev/null || { echo \'2027/01/02 06:00:01 [emerg] 1#1: mkdir() "/var/cache/nginx/client_temp" failed (30: Read-only file system)\'; exit 1; }; exec sleep 86400',
        }),
      ],
      ready('web-cache'),
      kubectl(
        'patch',
        'deployment/web-cache',
        '-p',
        JSON.stringify({
          spec: {
            template: { spec: { containers: [{ name: 'app', securityContext: { readOnlyRootFilesystem: true } }] } },
          },
        }),
      ),
      restarted('web-cache'),
    ],
    finds: ['volume-permission', 'Deployment/web-cache', '/var/cache/nginx', /read-?only/i],
  },
  {
    name: 'claim-absent-seen-early',
    steps: [[workload('vault-sync', claiming('sync-state'))], event(/^FailedScheduling/)],
    finds: ['pvc-missing', 'Deployment/vault-sync', 'sync-state'],
  },
  {
    name: 'writes-into-its-config-mount',
    steps: [
      [
        configMap('proxy', { 'proxy.conf': 'workers=WORKERS' }),
        workload(
          'proxy',
          mounting(
            { configMap: { name: 'proxy' } },
            { script: 'echo rendering config; echo workers=4 >/data/proxy.conf || { echo "setup failed"; exit 1; }' },
          ),
        ),
      ],
      restarted('proxy', 1),
    ],
    finds: ['volume-permission', 'Deployment/proxy', '/data', /read-?only/i],
  },
  {
    name: 'second-member-finds-no-volume-left',
    steps: [
      [
        storageClass('local-nvme'),
        volume('local-nvme-0', 'local-nvme'),
        workload('etcd', {
          kind: 'StatefulSet',
          replicas: 2,
          container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
          spec: { volumeClaimTemplates: [claim('data', 'local-nvme')] },
        }),
      ],
      podWhere('etcd', (pod) => pod.metadata.name === 'etcd-1'),
      lasts(20),
    ],
    finds: ['pv-occupied', 'StatefulSet/etcd', 'data-etcd-1'],
  },
  {
    name: 'job-claim-names-another-clouds-class',
    steps: [[claim('dumps', 'gp3-encrypted'), job('dump', claiming('dumps')), server('status')], ...unscheduled],
    finds: ['pvc-storage-class', 'Job/dump', 'gp3-encrypted'],
  },
  {
    name: 'postgres-cannot-write-its-log',
    staged: 'log lines',
    steps: [
      [
        volume('orders-wal', 'orders-wal'),
        claim('orders-wal', 'orders-wal'),
        workload(
          'orders-db',
          claiming('orders-wal', {
            kind: 'StatefulSet',
            script: dies(
              '2027-01-02 09:10:02.114 UTC [27] LOG:  database system was not properly shut down; automatic recovery in progress',
              '2027-01-02 09:10:02.871 UTC [27] FATAL:  could not write to file "pg_wal/xlogtemp.27": No space left on device',
              '2027-01-02 09:10:02.880 UTC [1] LOG:  startup process (PID 27) exited with exit code 1',
              '2027-01-02 09:10:02.880 UTC [1] LOG:  aborting startup due to startup process failure',
              '2027-01-02 09:10:02.901 UTC [1] LOG:  database system is shut down',
            ),
          }),
        ),
      ],
      restarted('orders-db'),
    ],
    finds: ['volume-full', 'StatefulSet/orders-db', /No space left|orders-wal/],
  },
  {
    name: 'init-container-may-not-write-the-claim',
    steps: [
      [
        volume('boards', 'boards'),
        claim('boards', 'boards'),
        server(
          'boards',
          claiming('boards', {
            pod: {
              securityContext: { runAsUser: 472 },
              initContainers: [
                container('plugins', 'echo installing plugins; mkdir /data/plugins', {
                  volumeMounts: [{ name: 'data', mountPath: '/data' }],
                }),
              ],
            },
          }),
        ),
      ],
      restarted('boards'),
    ],
    finds: ['volume-permission', 'Deployment/boards', '/data'],
  },
  {
    name: 'shared-claim-renamed-under-one-of-its-users',
    steps: [
      [
        volume('uploads-v2', 'uploads-v2'),
        claim('uploads-v2', 'uploads-v2'),
        server('uploader', claiming('uploads-v2')),
        workload('resizer', claiming('uploads')),
      ],
      ready('uploader'),
      ...unscheduled,
    ],
    finds: ['pvc-missing', 'Deployment/resizer', 'uploads'],
  },
  {
    name: 'daemon-mounts-a-socket-that-is-not-there',
    steps: [
      [
        workload(
          'image-gc',
          mounting({ hostPath: { path: '/var/lib/engine/engine.sock', type: 'Socket' } }, { kind: 'DaemonSet' }),
        ),
      ],
      event(/^FailedMount/, 4),
    ],
    finds: ['mount-failed', 'DaemonSet/image-gc', 'engine.sock'],
  },
];
