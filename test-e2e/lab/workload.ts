/** Busybox. */
export const TEST_IMAGE = process.env.DOD_TEST_IMAGE ?? 'registry.lab/app:1';
export const HEALTHY_SCRIPT = 'echo listening on :8080; exec sleep 86400';

export interface WorkloadOptions {
  kind?: 'Deployment' | 'StatefulSet' | 'DaemonSet';
  replicas?: number;
  /** What the container `app` runs with `sh -c`. */
  script?: string;
  /** Further fields of the container, the pod's spec, the workload's spec and its metadata. */
  container?: object;
  pod?: object;
  spec?: object;
  metadata?: object;
}

/** A manifest whose pods have the label `app: name`. */
export function workload(name: string, options: WorkloadOptions = {}) {
  const { kind = 'Deployment', replicas = 1, script = HEALTHY_SCRIPT } = options;
  const labels = { app: name };
  const containers = [{ name: 'app', image: TEST_IMAGE, command: ['sh', '-c', script], ...options.container }];
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, ...options.metadata },
    spec: {
      ...(kind !== 'DaemonSet' && { replicas }),
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { terminationGracePeriodSeconds: 1, containers, ...options.pod } },
      ...options.spec,
    },
  };
}
