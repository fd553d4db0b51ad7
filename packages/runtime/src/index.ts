export { batched } from './batched.ts';
export { type Clock, DAY, HOUR, MINUTE, SECOND, systemClock } from './clock.ts';
export { DURATION, formatDuration, parseDuration } from './durations.ts';
export { messageOf, Outage, Refusal, type RefusalCode } from './errors.ts';
export { createLifetime, type Job, type Lifetime } from './lifetime.ts';
export type { HttpHandler, Service } from './service.ts';
export { decodeText } from './text.ts';
