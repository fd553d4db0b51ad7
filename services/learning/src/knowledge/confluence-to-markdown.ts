// Confluence's storage format as Markdown. Code is lifted out first: an HTML parser would drop it as a comment.
import { NodeHtmlMarkdown } from 'node-html-markdown';
import { expandMergedCells } from './confluence-tables.ts';

const CDATA = /(?:<!\[CDATA\[.*?\]\]>)+/gs;
/** Private-use characters stand around the number of what was lifted out. */
const LIFTED = /\uE000(\d+)\uE001/g;
const CODE = /<ac:plain-text-body>\s*(\uE000\d+\uE001)\s*<\/ac:plain-text-body>/g;
const LINK_TEXT = /<ac:plain-text-link-body>\s*\uE000(\d+)\uE001\s*<\/ac:plain-text-link-body>/g;
/** A macro's settings are not prose, except for the title of a panel or a status, and the key of an issue. */
const SETTING =
  /<ac:parameter ac:name="(?!title"|key")[^"]*">.*?<\/ac:parameter>|<ac:(task-id|task-uuid|task-status|placeholder|adf-attribute|adf-fallback)(?: [^<>]*[^<>/])?>.*?<\/ac:\1>/gs;
const BARE_LINK = /<ri:(?:page|attachment) [^<>]*?ri:(?:content-title|filename)="([^"]*)"[^<>]*\/>(?=\s*<\/ac:link>)/g;
/** In a cell the converter drops these tags, and would join the words around them. */
const BLOCK_END = /<\/(?:p|li|div|h[1-6])>|<(?:br|[ou]l)\b/g;

const NO_ESCAPES: [RegExp, string] = [/(?!)/g, ''];
/** Only this is escaped. A cell that begins with `--force` must stay as it is. */
const FALSE_HEADING: [RegExp, string] = [/^#(?=#* )/gm, '\\#'];
const converter = new NodeHtmlMarkdown({
  globalEscape: NO_ESCAPES,
  lineStartEscape: FALSE_HEADING,
  bulletMarker: '-',
  keepDataImages: false,
});

function fenced(code: string): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `\n${fence}\n${code.replace(/\r\n?/g, '\n')}\n${fence}\n`;
}

export function confluenceStorageToMarkdown(storage: string): string {
  const lifted: string[] = [];
  const html = storage
    .replace(/[\uE000\uE001]/g, '')
    .replace(CDATA, (run) => `\uE000${lifted.push(run.slice(9, -3).replaceAll(']]><![CDATA[', '')) - 1}\uE001`)
    .replace(LINK_TEXT, (_all, at) => lifted[Number(at)]?.replaceAll('&', '&amp;').replaceAll('<', '&lt;') ?? '')
    .replace(CODE, '<p>$1</p>')
    .replace(SETTING, '')
    .replace(BARE_LINK, '$1')
    .replace(/<ri:user (?:[^<>]*?ri:username="([^"]*)")?[^<>]*>/g, (_all, name?: string) => `@${name ?? 'someone'}`)
    .replace(/<pre\b[^<>]*>(?:<code>)?/g, '<pre><code>')
    .replace(/(?:<\/code>)?<\/pre>/g, '</code></pre>')
    .replace(BLOCK_END, ' $&')
    .replace(/<time datetime="([^"]*)"[^<>]*>/g, '$1')
    .replace(/<(\/?)ac:task-list>/g, '<$1ul>')
    .replace(/<(\/?)ac:task>/g, '<$1li>')
    .replace(/<\/ac:parameter>/g, ' ')
    .replace(/<\/?(?:ac|ri):[^<>]*>/g, '');
  const codeAt = (_all: string, at: string): string => fenced(lifted[Number(at)] ?? '');
  return converter
    .translate(expandMergedCells(html))
    .replace(/(?<! ) +$/gm, '')
    .split('\n\n')
    .map((block) => {
      if (!block.startsWith('|')) return block.replace(LIFTED, codeAt);
      // A cell cannot hold lines, so its code follows the table.
      const notes: string[] = [];
      const table = block.replace(LIFTED, (all, at: string) => `[${notes.push(codeAt(all, at))}]`);
      return [table.replace(/ {2,}/g, ' '), ...notes.map((code, index) => `[${index + 1}]${code}`)].join('\n\n');
    })
    .join('\n\n');
}
