export { citationOf, precedentIn } from './citations.ts';
export { type Inquiry, type Investigation, investigate } from './investigate.ts';
export { renderMarkdown } from './markdown.ts';
export type { Citations } from './report.ts';
export { type Context, type Finding, finding, type ModelWork, type Report, type Resource, report } from './report.ts';
export { reportOfNothing, summarize } from './stages/write.ts';
export { renderReport } from './terminal.ts';
export { clip, type Language, type Text, text } from './words/text.ts';
