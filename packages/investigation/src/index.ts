export { type Inquiry, type Investigation, investigate } from './investigate.ts';
export { renderMarkdown } from './markdown.ts';
export type { Opinion } from './opinion.ts';
export {
  type Citations,
  type Context,
  type Finding,
  LONGEST_ROOT_CAUSE,
  type ModelWork,
  type Report,
  type Resource,
  report,
} from './report.ts';
export { reportOfNothing, summarize } from './stages/write.ts';
export { renderReport } from './terminal.ts';
export { citationOf, precedentIn } from './words/citations.ts';
export { clip, type Language, type Text, text } from './words/text.ts';
