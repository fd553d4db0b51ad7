export { eventually } from '@dod/servers/testing';
export { runDod, spawnDod } from './dod.ts';
export { type Labels, type Shift, startShift } from './shift.ts';
export { type System, startSystem } from './system.ts';
export { startDod } from './up.ts';
