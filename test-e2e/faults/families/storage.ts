// Claims that do not bind, and volumes that cannot be mounted or written.
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  crashScript,
  HEALTHY_SCRIPT,
  httpServer,
  job,
  persistentVolume,
  secret,
  storageClass,
  volumeClaim,
  withVolume,
  withVolumeClaim,
  workload,
} from '../manifests.ts';
import {
  kubectl,
  waitForEvent,
  waitForFailedScheduling,
  waitForPod,
  waitForReady,
  waitForRestarts,
  waitSeconds,
} from '../steps.ts';

const asUser = { securityContext: { runAsUser: 1000 } };

export const storage: Fault[] = [
  {
    name: 'claim-absent',
    steps: [[workload('wiki', withVolumeClaim('wiki-pages'))], ...waitForFailedScheduling],
    finds: ['pvc-missing', 'Deployment/wiki', 'wiki-pages'],
  },
  {
    name: 'class-absent-in-claim-template',
    steps: [
      [
        storageClass('fast'),
        workload('queue', { kind: 'StatefulSet', spec: { volumeClaimTemplates: [volumeClaim('data', 'fast-ssd')] } }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-storage-class', 'StatefulSet/queue', 'fast-ssd'],
  },
  {
    name: 'volume-too-small',
    steps: [
      [
        storageClass('media'),
        persistentVolume('media-1', 'media', '2Gi'),
        volumeClaim('photos', 'media', '50Gi'),
        workload('gallery', withVolumeClaim('photos')),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-capacity', 'Deployment/gallery', '50Gi', '2Gi'],
  },
  {
    name: 'volume-too-small-with-no-class-object',
    steps: [
      [
        persistentVolume('scratch-1', 'scratch', '1Gi'),
        volumeClaim('work', 'scratch', '8Gi'),
        job('sort', withVolumeClaim('work')),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-capacity', 'Job/sort', '8Gi'],
  },
  {
    name: 'volume-lacks-access-mode',
    steps: [
      [
        storageClass('shared'),
        persistentVolume('shared-1', 'shared'),
        volumeClaim('uploads', 'shared', '1Gi', { accessModes: ['ReadWriteMany'] }),
        workload('cms', withVolumeClaim('uploads')),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-access-mode', 'Deployment/cms', /ReadWriteMany|RWX/],
  },
  {
    name: 'claim-selector-matches-no-volume',
    steps: [
      [
        storageClass('tiered'),
        persistentVolume('tiered-1', 'tiered', '1Gi', { tier: 'silver' }),
        volumeClaim('archive', 'tiered', '1Gi', { selector: { matchLabels: { tier: 'gold' } } }),
        workload('vault', withVolumeClaim('archive')),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-selector', 'Deployment/vault', 'tier', 'gold'],
  },
  {
    name: 'volume-bound-to-another-claim',
    steps: [
      [storageClass('reports'), persistentVolume('reports-1', 'reports'), volumeClaim('last-year', 'reports')],
      kubectl('wait', 'pvc/last-year', '--for=jsonpath={.status.phase}=Bound', '--timeout=90s'),
      [
        volumeClaim('this-year', 'reports', '1Gi', { volumeName: 'reports-1' }),
        workload('reporter', withVolumeClaim('this-year')),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['pv-occupied', 'Deployment/reporter', 'reports-1', 'last-year'],
  },
  {
    name: 'volume-released-and-retained',
    steps: [
      [storageClass('audit'), persistentVolume('audit-1', 'audit'), volumeClaim('trail-old', 'audit')],
      kubectl('wait', 'pvc/trail-old', '--for=jsonpath={.status.phase}=Bound', '--timeout=90s'),
      kubectl('delete', 'pvc/trail-old'),
      [volumeClaim('trail', 'audit'), workload('auditor', withVolumeClaim('trail'))],
      ...waitForFailedScheduling,
    ],
    finds: ['pv-occupied', 'Deployment/auditor', 'audit-1'],
  },
  {
    name: 'host-path-absent',
    steps: [
      [
        workload(
          'shipper',
          withVolume({ hostPath: { path: '/srv/journal', type: 'Directory' } }, { kind: 'DaemonSet' }),
        ),
      ],
      waitForEvent(/^FailedMount.*hostPath/, 3),
    ],
    finds: ['mount-failed', 'DaemonSet/shipper', '/srv/journal'],
  },
  {
    name: 'volume-owned-by-root',
    steps: [
      [
        persistentVolume('notes-1', 'notes'),
        volumeClaim('notes', 'notes'),
        workload(
          'notes',
          withVolumeClaim('notes', {
            script: `echo opening store; touch /data/store.lock && ${HEALTHY_SCRIPT.replace(';', ' &&')}`,
            pod: asUser,
          }),
        ),
      ],
      waitForRestarts('notes'),
    ],
    finds: ['volume-permission', 'Deployment/notes', '/data'],
  },
  {
    name: 'volume-mounted-read-only',
    steps: [
      [
        workload(
          'spool',
          withVolume(
            { emptyDir: {} },
            {
              script: 'mkdir /data/outbox && exec sleep 86400',
              container: { volumeMounts: [{ name: 'data', mountPath: '/data', readOnly: true }] },
            },
          ),
        ),
      ],
      waitForRestarts('spool'),
    ],
    finds: ['volume-permission', 'Deployment/spool', '/data', /read-?only/i],
  },
  {
    name: 'volume-fills-up',
    steps: [
      [
        workload(
          'wal',
          withVolume(
            { emptyDir: { medium: 'Memory', sizeLimit: '1Mi' } },
            { kind: 'StatefulSet', script: 'dd if=/dev/zero of=/data/segment bs=1M count=4 && exec sleep 86400' },
          ),
        ),
      ],
      waitForRestarts('wal'),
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
      waitForRestarts('pidfile'),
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
          withVolume(
            { secret: { secretName: 'signing', defaultMode: 0o400 } },
            { script: 'cat /data/key.pem && exec sleep 86400', pod: { securityContext: { runAsUser: 1001 } } },
          ),
        ),
      ],
      waitForRestarts('stamp'),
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
      waitForReady('web-cache'),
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
      waitForRestarts('web-cache'),
    ],
    finds: ['volume-permission', 'Deployment/web-cache', '/var/cache/nginx', /read-?only/i],
  },
  {
    name: 'claim-absent-seen-early',
    steps: [[workload('vault-sync', withVolumeClaim('sync-state'))], waitForEvent(/^FailedScheduling/)],
    finds: ['pvc-missing', 'Deployment/vault-sync', 'sync-state'],
  },
  {
    name: 'writes-into-its-config-mount',
    steps: [
      [
        configMap('proxy', { 'proxy.conf': 'workers=WORKERS' }),
        workload(
          'proxy',
          withVolume(
            { configMap: { name: 'proxy' } },
            { script: 'echo rendering config; echo workers=4 >/data/proxy.conf || { echo "setup failed"; exit 1; }' },
          ),
        ),
      ],
      waitForRestarts('proxy', 1),
    ],
    finds: ['volume-permission', 'Deployment/proxy', '/data', /read-?only/i],
  },
  {
    name: 'second-member-finds-no-volume-left',
    steps: [
      [
        storageClass('local-nvme'),
        persistentVolume('local-nvme-0', 'local-nvme'),
        workload('etcd', {
          kind: 'StatefulSet',
          replicas: 2,
          container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
          spec: { volumeClaimTemplates: [volumeClaim('data', 'local-nvme')] },
        }),
      ],
      waitForPod('etcd', (pod) => pod.metadata.name === 'etcd-1'),
      waitSeconds(20),
    ],
    finds: ['pv-occupied', 'StatefulSet/etcd', 'data-etcd-1'],
  },
  {
    name: 'job-claim-names-another-clouds-class',
    steps: [
      [volumeClaim('dumps', 'gp3-encrypted'), job('dump', withVolumeClaim('dumps')), httpServer('status')],
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-storage-class', 'Job/dump', 'gp3-encrypted'],
  },
  {
    name: 'postgres-cannot-write-its-log',
    staged: 'log lines',
    steps: [
      [
        persistentVolume('orders-wal', 'orders-wal'),
        volumeClaim('orders-wal', 'orders-wal'),
        workload(
          'orders-db',
          withVolumeClaim('orders-wal', {
            kind: 'StatefulSet',
            script: crashScript(
              '2027-01-02 09:10:02.114 UTC [27] LOG:  database system was not properly shut down; automatic recovery in progress',
              '2027-01-02 09:10:02.871 UTC [27] FATAL:  could not write to file "pg_wal/xlogtemp.27": No space left on device',
              '2027-01-02 09:10:02.880 UTC [1] LOG:  startup process (PID 27) exited with exit code 1',
              '2027-01-02 09:10:02.880 UTC [1] LOG:  aborting startup due to startup process failure',
              '2027-01-02 09:10:02.901 UTC [1] LOG:  database system is shut down',
            ),
          }),
        ),
      ],
      waitForRestarts('orders-db'),
    ],
    finds: ['volume-full', 'StatefulSet/orders-db', /No space left|orders-wal/],
  },
  {
    name: 'init-container-may-not-write-the-claim',
    steps: [
      [
        persistentVolume('boards', 'boards'),
        volumeClaim('boards', 'boards'),
        httpServer(
          'boards',
          withVolumeClaim('boards', {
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
      waitForRestarts('boards'),
    ],
    finds: ['volume-permission', 'Deployment/boards', '/data'],
  },
  {
    name: 'shared-claim-renamed-under-one-of-its-users',
    steps: [
      [
        persistentVolume('uploads-v2', 'uploads-v2'),
        volumeClaim('uploads-v2', 'uploads-v2'),
        httpServer('uploader', withVolumeClaim('uploads-v2')),
        workload('resizer', withVolumeClaim('uploads')),
      ],
      waitForReady('uploader'),
      ...waitForFailedScheduling,
    ],
    finds: ['pvc-missing', 'Deployment/resizer', 'uploads'],
  },
  {
    name: 'daemon-mounts-a-socket-that-is-not-there',
    steps: [
      [
        workload(
          'image-gc',
          withVolume({ hostPath: { path: '/var/lib/engine/engine.sock', type: 'Socket' } }, { kind: 'DaemonSet' }),
        ),
      ],
      waitForEvent(/^FailedMount/, 4),
    ],
    finds: ['mount-failed', 'DaemonSet/image-gc', 'engine.sock'],
  },
];
