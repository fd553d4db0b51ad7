export { createDeploymentController, SIMULATED_NODE_NAME } from './deployment-controller.ts';
export { handleKubeApiRequest, type KubeApiRequest } from './kube-api-handler.ts';
export {
  ApiStatusError,
  applyMergePatch,
  createKubeObjectStore,
  type KubeObjectStore,
  pluralizeKind,
} from './kube-object-store.ts';
export type { KubeObject } from './kube-object-types.ts';
export type { SimulatedImageBehaviour } from './kubelet.ts';
export { startApiServer } from './server.ts';
