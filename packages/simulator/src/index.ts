export { type ApiRequest, handleApiRequest } from './api.ts';
export { createDeploymentController, SIMULATED_NODE_NAME } from './deployment-controller.ts';
export type { ImageBehaviour } from './kubelet.ts';
export { ApiStatusError, applyMergePatch, createObjectStore, type ObjectStore, pluralizeKind } from './object-store.ts';
export { startApiServer } from './server.ts';
export type { KubeObject } from './types.ts';
