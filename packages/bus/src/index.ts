export { type Bus, connectBus } from './bus.ts';
export type { DeadLetter } from './dead-letters.ts';
export type { Stream } from './streaming.ts';
