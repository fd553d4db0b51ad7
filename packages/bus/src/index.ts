export { type Bus, connectBus } from './bus.ts';
export type { DeadLetter } from './dead-letters.ts';
export { permissionsOf } from './permissions.ts';
export type { ServiceContext } from './service-context.ts';
export type { Stream } from './streaming.ts';
