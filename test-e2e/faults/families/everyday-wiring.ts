// Manifests that do not fit each other or their namespace, in the ways that are met most often.
import type { Fault } from '../fault.ts';
import {
  caller,
  claim,
  configMap,
  httpProbe,
  ingress,
  job,
  limits,
  object,
  quota,
  requests,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, kubectl, lasts, logged, ready, restarted, unscheduled } from '../steps.ts';

const routed = (name: string, port: object) => {
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name, port } } }];
  return object('networking.k8s.io/v1', 'Ingress', name, {
    spec: { rules: [{ host: 'app.example.com', http: { paths } }] },
  });
};

export const everydayWiring: Fault[] = [
  {
    name: 'probe-and-port-agree-but-server-moved',
    steps: [
      [server('profile', { script: serves(3000), container: { readinessProbe: httpProbe() } }), service('profile')],
      event(/^Unhealthy/, 6),
      lasts(20),
    ],
    finds: ['readiness-port', 'Deployment/profile', '8080', '3000'],
  },
  {
    name: 'liveness-path-needs-a-login',
    steps: [
      [
        server('admin-ui', {
          script: `echo /healthz:ops:placeholder >/tmp/httpd.conf; ${serves()} -c /tmp/httpd.conf`,
          container: { livenessProbe: httpProbe({}, { initialDelaySeconds: 3, timeoutSeconds: 3 }) },
        }),
      ],
      restarted('admin-ui'),
    ],
    finds: ['liveness-failing', 'Deployment/admin-ui', '/healthz', '401'],
  },
  {
    name: 'readiness-file-never-written',
    steps: [
      [
        workload('consumer', {
          replicas: 2,
          script: 'touch /tmp/ready; echo consuming; exec sleep 86400',
          container: {
            readinessProbe: { exec: { command: ['cat', '/tmp/healthy'] }, periodSeconds: 4, timeoutSeconds: 4 },
          },
        }),
      ],
      event(/^Unhealthy/, 8),
      lasts(20),
    ],
    finds: ['readiness-failing', 'Deployment/consumer', '/tmp/healthy'],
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
    name: 'client-keeps-an-old-service-name',
    steps: [
      [server('geo-api'), service('geo-api'), configMap('dispatch-env', { GEO_URL: 'http://geocoder:80/' })],
      ready('geo-api'),
      [
        caller('dispatch', 'GEO_URL', '', {
          container: { env: [], envFrom: [{ configMapRef: { name: 'dispatch-env' } }] },
        }),
      ],
      logged('dispatch', /ERROR/),
    ],
    finds: ['dependency-address', 'Deployment/dispatch', 'geocoder'],
  },
  {
    name: 'quota-refuses-a-job',
    steps: [
      [quota('team-compute', { 'requests.memory': '256Mi' })],
      [workload('api', { container: requests({ memory: '200Mi' }) })],
      ready('api'),
      [job('export', { container: requests({ memory: '128Mi' }) })],
      event(/exceeded quota/, 2),
    ],
    finds: ['quota-memory', 'ResourceQuota/team-compute', '256Mi', '128Mi'],
  },
  {
    name: 'request-below-the-minimum',
    steps: [
      [object('v1', 'LimitRange', 'floor', { spec: { limits: [{ type: 'Container', min: { cpu: '50m' } }] } })],
      [workload('heartbeat', { kind: 'StatefulSet', container: requests({ cpu: '5m' }) })],
      event(/^FailedCreate/, 3),
    ],
    finds: ['admission-denied', 'StatefulSet/heartbeat', '50m', /\b5m/],
  },
  {
    name: 'limit-alone-becomes-the-request',
    steps: [[workload('trainer', { container: limits({ cpu: '500' }) })], ...unscheduled],
    finds: ['insufficient-cpu', 'Deployment/trainer', '500'],
  },
  {
    name: 'claim-held-by-a-finalizer',
    steps: [
      [
        { ...claim('old-uploads', ''), metadata: { name: 'old-uploads', finalizers: ['backup.example.com/protect'] } },
        server('uploads'),
      ],
      kubectl('delete', 'pvc/old-uploads', '--wait=false'),
      lasts(65),
    ],
    finds: ['finalizer-stuck', 'PersistentVolumeClaim/old-uploads', 'backup.example.com/protect'],
  },
  {
    name: 'pinned-to-a-node-that-is-gone',
    steps: [
      [workload('archiver', { pod: { nodeSelector: { 'kubernetes.io/hostname': 'worker-07' } } })],
      ...unscheduled,
    ],
    finds: ['node-selector', 'Deployment/archiver', 'worker-07'],
  },
];
