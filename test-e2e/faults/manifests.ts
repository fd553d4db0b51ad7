// Short ways to write the objects and the busybox programs that faults are made of.
import { HEALTHY_SCRIPT, TEST_IMAGE, type WorkloadOptions, workload } from '../lab/workload.ts';

export { HEALTHY_SCRIPT, TEST_IMAGE, workload };

export const manifest = (apiVersion: string, kind: string, name: string, rest: object = {}, metadata: object = {}) => ({
  apiVersion,
  kind,
  metadata: { name, ...metadata },
  ...rest,
});

export const container = (name: string, script: string, rest: object = {}) => ({
  name,
  image: TEST_IMAGE,
  command: ['sh', '-c', script],
  ...rest,
});

function template(name: string, { script = HEALTHY_SCRIPT, ...options }: WorkloadOptions, restartPolicy: string) {
  const containers = [container('app', script, options.container)];
  return {
    metadata: { name, labels: { app: name } },
    spec: { restartPolicy, terminationGracePeriodSeconds: 1, containers, ...options.pod },
  };
}

export function barePod(name: string, options: WorkloadOptions = {}) {
  const { metadata, spec } = template(name, options, 'Always');
  return manifest('v1', 'Pod', name, { spec }, { ...metadata, ...options.metadata });
}

export const job = (name: string, options: WorkloadOptions = {}) =>
  manifest('batch/v1', 'Job', name, {
    spec: { backoffLimit: 0, template: template(name, options, 'Never'), ...options.spec },
  });

export const cronJob = (name: string, options: WorkloadOptions = {}, rest: object = {}) =>
  manifest('batch/v1', 'CronJob', name, {
    spec: {
      schedule: '0 3 29 2 *',
      jobTemplate: { spec: { backoffLimit: 0, template: template(name, options, 'Never') } },
      ...rest,
    },
  });

export const service = (name: string, port: object = {}, spec: object = {}) =>
  manifest('v1', 'Service', name, {
    spec: { selector: { app: name }, ports: [{ port: 80, targetPort: 8080, ...port }], ...spec },
  });

export const configMap = (name: string, data: object) => manifest('v1', 'ConfigMap', name, { data });
export const secret = (name: string, stringData: object) => manifest('v1', 'Secret', name, { stringData });
export const quota = (name: string, hard: object) => manifest('v1', 'ResourceQuota', name, { spec: { hard } });

export const volumeClaim = (name: string, storageClassName: string, storage = '1Gi', spec: object = {}) =>
  manifest('v1', 'PersistentVolumeClaim', name, {
    spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage } }, ...spec },
  });

export const persistentVolume = (name: string, storageClassName: string, storage = '1Gi', labels: object = {}) => {
  const hostPath = { path: `/var/lib/volumes/${name}`, type: 'DirectoryOrCreate' };
  const spec = { storageClassName, accessModes: ['ReadWriteOnce'], capacity: { storage }, hostPath };
  return manifest('v1', 'PersistentVolume', name, { spec }, { labels });
};

/** A class whose volumes are made by hand. */
export const storageClass = (name: string, rest: object = {}) =>
  manifest('storage.k8s.io/v1', 'StorageClass', name, { provisioner: 'kubernetes.io/no-provisioner', ...rest });

export const disruptionBudget = (app: string, spec: object) =>
  manifest('policy/v1', 'PodDisruptionBudget', app, { spec: { selector: { matchLabels: { app } }, ...spec } });

export const ingress = (name: string, backend: string, number: number) => {
  const paths = [{ path: '/', pathType: 'Prefix', backend: { service: { name: backend, port: { number } } } }];
  return manifest('networking.k8s.io/v1', 'Ingress', name, {
    spec: { rules: [{ host: 'shop.example.com', http: { paths } }] },
  });
};

export const networkPolicy = (name: string, spec: object) =>
  manifest('networking.k8s.io/v1', 'NetworkPolicy', name, { spec });

export const env = (values: Record<string, string>) => ({
  env: Object.entries(values).map(([name, value]) => ({ name, value })),
});
export const requests = (amounts: object) => ({ resources: { requests: amounts } });
export const limits = (amounts: object) => ({ resources: { limits: amounts } });

/** Options that mount a volume at /data. */
export const withVolume = (source: object, rest: WorkloadOptions = {}): WorkloadOptions => ({
  ...rest,
  container: { volumeMounts: [{ name: 'data', mountPath: '/data' }], ...rest.container },
  pod: { volumes: [{ name: 'data', ...source }], ...rest.pod },
});
export const withVolumeClaim = (claimName: string, rest?: WorkloadOptions) =>
  withVolume({ persistentVolumeClaim: { claimName } }, rest);

export const printScript = (...lines: string[]) =>
  `printf '%s\\n' ${lines.map((line) => `'${line.replaceAll("'", `'\\''`)}'`).join(' ')}`;
export const crashScript = (...lines: string[]) => `${printScript(...lines)}; exit 1`;
export const logLoopScript = (...lines: string[]) => `while true; do ${printScript(...lines)}; sleep 3; done`;
export const MEMORY_HOG_SCRIPT = 'x=$(head -c 30000000 /dev/zero | tr "\\0" a); exec sleep 86400';

/** Answers `/` and `/healthz`. */
export const httpServerScript = (port = 8080) =>
  `mkdir -p /tmp/www; echo ok | tee /tmp/www/healthz >/tmp/www/index.html; echo listening on :${port}; ` +
  `exec httpd -f -p ${port} -h /tmp/www`;

/** A workload that serves HTTP on its declared port 8080, with `background` running beside the server. */
export const httpServer = (name: string, options: WorkloadOptions = {}, background?: string) =>
  workload(name, {
    script: background ? `(${background}) & ${httpServerScript()}` : httpServerScript(),
    ...options,
    container: { ports: [{ name: 'http', containerPort: 8080 }], ...options.container },
  });

/** A server that also keeps calling the URL in a variable, and logs how each call went. */
export const pollingClient = (name: string, variable: string, url: string, options: WorkloadOptions = {}) =>
  httpServer(
    name,
    { ...options, container: { ...env({ [variable]: url }), ...options.container } },
    `while true; do if out=$(timeout 3 wget -q -O /dev/null "$${variable}" 2>&1); then echo "INFO GET $${variable} 200"; ` +
      `else echo "ERROR GET $${variable} failed: \${out:-timed out}"; fi; sleep 2; done`,
  );

/** A server that exits when it cannot reach the URL in a variable. */
export const failFastClient = (name: string, variable: string, url: string) =>
  httpServer(name, {
    script: `echo starting; out=$(timeout 3 wget -q -O /dev/null "$${variable}" 2>&1) || { echo "FATAL cannot reach $${variable}: $out"; exit 1; }; ${httpServerScript()}`,
    container: env({ [variable]: url }),
  });

export const httpProbe = (httpGet: object = {}, rest: object = {}) => ({
  httpGet: { path: '/healthz', port: 8080, ...httpGet },
  periodSeconds: 2,
  ...rest,
});
