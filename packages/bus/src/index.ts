export { type Bus, connectBus } from './bus.ts';
export type { DeadLetter } from './dead-letters.ts';
export { permissionsOf } from './permissions.ts';
export type { Stream } from './streaming.ts';
