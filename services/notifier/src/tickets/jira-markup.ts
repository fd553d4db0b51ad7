import type { TicketTextBlock } from './issue-tracker.ts';

/** Jira Cloud's document format, in which a text node is never markup and never empty. */
export function toAtlassianDocument(blocks: TicketTextBlock[]): object {
  const content = blocks.map((block) => {
    if ('heading' in block)
      return { type: 'heading', attrs: { level: 3 }, content: [{ type: 'text', text: block.heading }] };
    if ('text' in block) return { type: 'codeBlock', content: [{ type: 'text', text: block.text || ' ' }] };
    return {
      type: 'paragraph',
      content: [{ type: 'text', text: block.link, marks: [{ type: 'link', attrs: { href: block.link } }] }],
    };
  });
  return { type: 'doc', version: 1, content };
}

/** Data Center's wiki markup. Only its own closing tag can end a noformat block, so that tag is broken up. */
export function toWikiMarkup(blocks: TicketTextBlock[]): string {
  const lines = blocks.map((block) => {
    if ('heading' in block) return `h3. ${block.heading}`;
    return 'text' in block
      ? `{noformat}\n${block.text.replace(/\{(?=noformat)/gi, '{ ')}\n{noformat}`
      : `[${block.link}]`;
  });
  return lines.join('\n\n');
}
