export { type Inquiry, type Investigation, investigate } from './investigate.ts';
export { renderMarkdown } from './markdown.ts';
export { type Context, type Finding, finding, type Report, type Resource, report } from './report.ts';
export { reportOfNothing, summarize } from './stages/write.ts';
export { renderReport } from './terminal.ts';
export type { Language, Text } from './words/text.ts';
