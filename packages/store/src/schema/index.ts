export * from './alerts.ts';
export * from './authority.ts';
export * from './chats.ts';
export * from './diagnoses.ts';
export * from './incidents.ts';
export * from './notifications.ts';
export * from './runs.ts';
export * from './system.ts';
