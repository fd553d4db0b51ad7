export { type ClientError, clientErrors } from './client-errors.ts';
export { entriesOf, gistOf, type Lines } from './entries.ts';
export { classify } from './error-kinds.ts';
export { fatalLine, lastLine, lastWords } from './fatal-line.ts';
export { type LogLine, partsOf } from './line.ts';
export { listenersIn } from './listening.ts';
export { type LogTemplate, standingError, templatesOf } from './templates.ts';
export { reasonForUnreadiness } from './unreadiness.ts';
