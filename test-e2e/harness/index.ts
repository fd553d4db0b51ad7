export { eventually } from '@dod/servers/testing';
export { runDod, spawnDod } from './dod.ts';
export { type System, startSystem } from './system.ts';
export { startDod } from './up.ts';
