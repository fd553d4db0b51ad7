export { type Bus, connectBus } from './bus.ts';
export type { DeadLetter } from './dead-letters.ts';
export { getNatsPermissions } from './nats-permissions.ts';
export type { ServiceContext } from './service-context.ts';
export type { ProgressStream } from './streaming-requests.ts';
