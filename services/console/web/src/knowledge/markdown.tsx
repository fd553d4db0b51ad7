import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { createElement, Fragment, type ReactNode } from 'react';
import { OutsideLink, Snippet } from '../parts/text.tsx';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  listItem: 'li',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  inlineCode: 'code',
};

/** Whatever has no tag here, HTML above all, stays text. An image is never fetched. */
function draw(node: Nodes, key?: number): ReactNode {
  if (node.type === 'code') return <Snippet key={key} text={node.value} />;
  if (node.type === 'break') return '\n';
  const inner = 'children' in node ? node.children.map(draw) : 'value' in node ? node.value : 'alt' in node && node.alt;
  if (node.type === 'link') return createElement(OutsideLink, { key, href: node.url, children: inner });
  if (node.type === 'list') return createElement(node.ordered ? 'ol' : 'ul', { key, start: node.start }, inner);
  return createElement(TAGS[node.type] ?? Fragment, { key }, inner);
}

/** For a team's own documents. The text of alerts, logs and models never passes through here. */
export function Markdown({ text }: { text: string }): ReactNode {
  return <div className="markdown stack tight">{draw(fromMarkdown(text))}</div>;
}
