// Containers whose program never runs.
import type { Fault } from '../fault.ts';
import { configMap, container, httpServer, manifest, printScript, withVolume, workload } from '../manifests.ts';
import { waitForEvent, waitForRestarts, waitForWaitingReason, waitSeconds } from '../steps.ts';

export const startUp: Fault[] = [
  {
    name: 'runtime-handler-absent',
    steps: [
      [
        manifest('node.k8s.io/v1', 'RuntimeClass', 'isolated', { handler: 'runsc' }),
        workload('plugins', { pod: { runtimeClassName: 'isolated' } }),
      ],
      waitForEvent(/^FailedCreatePodSandBox/, 2),
    ],
    finds: ['sandbox-failed', 'Deployment/plugins', 'runsc'],
  },
  {
    name: 'command-absent',
    steps: [[workload('api', { container: { command: ['/opt/api/serve'] } })], waitForRestarts('api')],
    finds: ['start-failed', 'Deployment/api', '/opt/api/serve'],
  },
  {
    name: 'command-absent-inside-shell',
    steps: [[workload('worker', { script: 'echo booting; exec celery worker' })], waitForRestarts('worker')],
    finds: ['start-failed', 'Deployment/worker', 'celery'],
  },
  {
    name: 'root-image-must-not-run-as-root',
    steps: [
      [workload('portal', { pod: { securityContext: { runAsNonRoot: true } } })],
      waitForWaitingReason('portal', /ConfigError/),
    ],
    finds: ['start-failed', 'Deployment/portal', /root/i],
  },
  {
    name: 'post-start-hook-fails',
    steps: [
      [
        workload('registry', {
          container: { lifecycle: { postStart: { exec: { command: ['sh', '-c', 'cat /etc/announce.conf'] } } } },
        }),
      ],
      waitForRestarts('registry'),
    ],
    finds: ['hook-failed', 'Deployment/registry', /postStart/i, 'announce.conf'],
  },
  {
    name: 'mounted-script-is-not-executable',
    steps: [
      [
        configMap('scripts', { 'run.sh': '#!/bin/sh\nsleep 86400\n' }),
        workload('tasks', withVolume({ configMap: { name: 'scripts' } }, { container: { command: ['/data/run.sh'] } })),
      ],
      waitForRestarts('tasks'),
    ],
    finds: ['start-failed', 'Deployment/tasks', '/data/run.sh', /permission denied/i],
  },
  {
    name: 'whole-command-in-one-word',
    steps: [[workload('docs-site', { container: { command: ['httpd -f -p 8080'] } })], waitForRestarts('docs-site')],
    finds: ['start-failed', 'Deployment/docs-site', 'httpd -f -p 8080'],
  },
  {
    name: 'script-saved-with-crlf',
    steps: [
      [
        configMap('boot', { 'start.sh': '#!/bin/sh\r\nsleep 86400\r\n' }),
        workload(
          'importer',
          withVolume(
            { configMap: { name: 'boot', defaultMode: 0o755 } },
            { container: { command: ['/data/start.sh'] } },
          ),
        ),
      ],
      waitForRestarts('importer'),
    ],
    finds: ['start-failed', 'Deployment/importer', '/data/start.sh'],
  },
  {
    name: 'init-user-zero-under-non-root-pod',
    steps: [
      [
        workload('search', {
          kind: 'StatefulSet',
          pod: {
            securityContext: { runAsNonRoot: true, runAsUser: 1000 },
            initContainers: [container('fix-owner', 'true', { securityContext: { runAsUser: 0 } })],
          },
        }),
      ],
      waitForWaitingReason('search', /ConfigError/),
      waitSeconds(5),
    ],
    finds: ['start-failed', 'StatefulSet/search', 'fix-owner', /root/i],
  },
  {
    name: 'working-folder-hides-the-script',
    steps: [
      [
        workload(
          'render',
          withVolume({ emptyDir: {} }, { container: { command: ['./render.sh'], workingDir: '/data' } }),
        ),
      ],
      waitForRestarts('render', 1),
    ],
    finds: ['start-failed', 'Deployment/render', 'render.sh'],
  },
  {
    name: 'arguments-given-as-the-command',
    steps: [
      [workload('relay', { kind: 'StatefulSet', container: { command: ['--config=/etc/relay/relay.yaml'] } })],
      waitForRestarts('relay'),
    ],
    finds: ['start-failed', 'StatefulSet/relay', '--config=/etc/relay/relay.yaml'],
  },
  {
    name: 'sysctl-value-stops-the-sandbox',
    steps: [
      [
        workload('balancer', {
          pod: { securityContext: { sysctls: [{ name: 'net.ipv4.ip_local_port_range', value: '65000 1024' }] } },
        }),
      ],
      waitForEvent(/^FailedCreatePodSandBox/, 2),
    ],
    finds: ['sandbox-failed', 'Deployment/balancer', 'ip_local_port_range'],
  },
  {
    name: 'init-container-cannot-find-a-branch',
    steps: [
      [
        httpServer('scheduler', {
          pod: {
            initContainers: [
              container(
                'git-sync',
                `${printScript("Cloning into '/dags'...", 'warning: Could not find remote branch release-31 to clone.', 'fatal: Remote branch release-31 not found in upstream origin')}; exit 128`,
              ),
            ],
          },
        }),
      ],
      waitForRestarts('scheduler'),
    ],
    finds: ['app-error', 'Deployment/scheduler', 'git-sync', 'release-31'],
  },
];
