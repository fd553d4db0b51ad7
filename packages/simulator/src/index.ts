export { type ApiRequest, answer } from './api.ts';
export { createController, NODE } from './controller.ts';
export { createObjects, mergePatch, type Objects, pluralOf, StatusError } from './objects.ts';
export type { Behaviour } from './pods.ts';
export { serveApi } from './server.ts';
export type { KubeObject } from './shapes.ts';
