export { createKubeApiClient, type KubeApi, KubeApiError } from './api/client.ts';
export { createApiClusterSource } from './api/cluster-source.ts';
export { isClusterConfigured } from './api/kubeconfig.ts';
export {
  type ClusterAlert,
  type ClusterReadListener,
  type ClusterSource,
  type CustomResourceList,
  KUBECTL_COMMAND_BUILDERS,
  type LogRequest,
} from './cluster-source.ts';
export { createKubectlGatewayClient, type KubectlGateway } from './gateway/client.ts';
export { createGatewayClusterSource } from './gateway/cluster-source.ts';
export { parseLabelSelector } from './kubectl-output/value-parsers.ts';
export { NO_CLUSTER_CONFIGURED_MESSAGE } from './messages.ts';
export * from './model/custom-resource.ts';
export * from './model/kinds.ts';
export type * from './model/network.ts';
export type * from './model/node.ts';
export * from './model/object.ts';
export * from './model/pod.ts';
export type * from './model/storage.ts';
export * from './model/workload.ts';
export { loadRecording, type Recording } from './recording/load.ts';
export { createRecorder } from './recording/recorder.ts';
export { replayRecording } from './recording/replay.ts';
