export { createRedactor, type Redact } from './redact.ts';
