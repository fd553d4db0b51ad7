export { connectCluster, type KubeApi, KubeError } from './api/client.ts';
export { isClusterConfigured } from './api/kubeconfig.ts';
export { createApiSource } from './api/source.ts';
export { connectGateway, type KubectlGateway } from './gateway/client.ts';
export { createGatewaySource } from './gateway/source.ts';
export { parseSelector } from './kubectl-output/values.ts';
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
export {
  type Alert,
  type ClusterSource,
  type CustomResourceList,
  KUBECTL_COMMANDS,
  type LogRequest,
  type ReadListener,
} from './source.ts';
