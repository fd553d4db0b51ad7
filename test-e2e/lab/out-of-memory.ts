import { HEALTHY_SCRIPT, type Namespace, workload } from './cluster.ts';

/** A Deployment that takes this much memory as it starts, under a limit of 32Mi. Returns its killed pod. */
export async function startOutOfMemoryWorkload(namespace: Namespace, name: string, megabytes: number) {
  const script = `dd if=/dev/zero of=/dev/null bs=${megabytes}M count=1 || exit 137; ${HEALTHY_SCRIPT}`;
  await namespace.apply(workload(name, { script, container: { resources: { limits: { memory: '32Mi' } } } }));
  return namespace.podWhere(name, ({ ready, lastState }) => !ready && lastState.terminated?.reason === 'OOMKilled');
}
