export { connectCluster, type KubeApi, KubeError } from './api/client.ts';
export { type ClusterAddress, hasCluster } from './api/kubeconfig.ts';
export { apiSource } from './api/source.ts';
export * from './model/kinds.ts';
export * from './model/object.ts';
export type * from './model/pod.ts';
export * from './model/workload.ts';
export { type ClusterSource, KUBECTL, type LogRequest } from './source.ts';
