import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { createElement, Fragment, type ReactNode } from 'react';
import type { KnowledgeHit } from '#api-types';
import { CodeSnippet, ExternalLink } from '../components/text.tsx';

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
function renderNode(node: Nodes, key?: number): ReactNode {
  if (node.type === 'code') return <CodeSnippet key={key} text={node.value} />;
  if (node.type === 'break') return '\n';
  const inner =
    'children' in node ? node.children.map(renderNode) : 'value' in node ? node.value : 'alt' in node && node.alt;
  if (node.type === 'link') return createElement(ExternalLink, { key, href: node.url, children: inner });
  if (node.type === 'list') return createElement(node.ordered ? 'ol' : 'ul', { key, start: node.start }, inner);
  return createElement(TAGS[node.type] ?? Fragment, { key }, inner);
}

type Passage = Pick<KnowledgeHit, 'kind' | 'text'>;

/** What was learned from incidents quotes alerts, logs and models, whose text is never markup. */
const isMarkdown = ({ kind }: Passage): boolean => kind !== 'incident' && kind !== 'learned';

function toPlainText(node: Nodes): string {
  const words = 'children' in node ? node.children.map(toPlainText).join('') : 'value' in node ? node.value : '';
  return ['paragraph', 'heading', 'code', 'break'].includes(node.type) ? `${words} ` : words;
}

export function Excerpt(passage: Passage): ReactNode {
  return <p className="excerpt">{isMarkdown(passage) ? toPlainText(fromMarkdown(passage.text)) : passage.text}</p>;
}

export function Markdown(passage: Passage): ReactNode {
  const { text } = passage;
  if (!isMarkdown(passage)) return <p className="prose">{text}</p>;
  return <div className="markdown stack tight">{renderNode(fromMarkdown(text))}</div>;
}
