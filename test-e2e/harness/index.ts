export { eventually } from '@dod/servers/testing';
export { runDod, spawnDod } from './dod-command.ts';
export { startDod } from './dod-server.ts';
export { type Labels, type OnCallSystem, startOnCallSystem } from './on-call-system.ts';
export { type System, startSystem } from './system.ts';
