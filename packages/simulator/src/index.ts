export { type ApiRequest, answer } from './api.ts';
export { createController, NODE } from './deployment-controller.ts';
export type { Behaviour } from './kubelet.ts';
export { createObjects, mergePatch, type Objects, pluralOf, StatusError } from './object-store.ts';
export { serveApi } from './server.ts';
export type { KubeObject } from './types.ts';
