export { type ClientError, clientErrors } from './client-errors.ts';
export { entriesOf, gistOf, type Lines } from './entries.ts';
export { classify } from './error-kinds.ts';
export { fatalLine, lastLine, lastWords } from './fatal-line.ts';
export { listenersIn } from './listening-ports.ts';
export { reasonForUnreadiness } from './not-ready-reason.ts';
export { type LogLine, partsOf } from './parse-line.ts';
export { type LogTemplate, standingError, templatesOf } from './templates.ts';
