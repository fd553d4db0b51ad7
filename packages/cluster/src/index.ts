export { connectCluster, type KubeApi, KubeError } from './api/client.ts';
export { type ClusterAddress, hasCluster } from './api/kubeconfig.ts';
