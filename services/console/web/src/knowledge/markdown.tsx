import type { Nodes, Table } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { createElement, Fragment, type ReactNode } from 'react';
import type { KnowledgeHit } from '#api-types';
import { CodeSnippet, ExternalLink } from '../components/links-and-snippets.tsx';
import { knowledgeLabels } from '../messages/index.ts';

const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  heading: 'h3',
  listItem: 'li',
  blockquote: 'blockquote',
  strong: 'strong',
  emphasis: 'em',
  inlineCode: 'code',
  delete: 'del',
};

const parseMarkdown = (text: string): Nodes =>
  fromMarkdown(text, { extensions: [gfm({ singleTilde: false })], mdastExtensions: [gfmFromMarkdown()] });

function toPlainText(node: Nodes): string {
  const words = 'children' in node ? node.children.map(toPlainText).join('') : 'value' in node ? node.value : '';
  return ['paragraph', 'heading', 'code', 'break', 'tableCell'].includes(node.type) ? `${words} ` : words;
}

function renderTable({ children, align }: Table, hasLinks: boolean): ReactNode {
  const [head, ...body] = children.map((row, index) => (
    <tr key={index}>
      {row.children.map((cell, column) =>
        createElement(
          index === 0 ? 'th' : 'td',
          { key: column, style: { textAlign: align?.[column] ?? undefined } },
          renderNode(cell, hasLinks),
        ),
      )}
    </tr>
  ));
  return (
    <div className="wide-table" tabIndex={0}>
      <table>
        <thead>{head}</thead>
        <tbody>{body}</tbody>
      </table>
    </div>
  );
}

/** Whatever has no tag here, HTML above all, stays text. An image is never fetched. */
function renderNode(node: Nodes, hasLinks: boolean): ReactNode {
  if (node.type === 'code') return <CodeSnippet text={node.value} />;
  if (node.type === 'break') return '\n';
  if (node.type === 'table') return renderTable(node, hasLinks);
  if (node.type === 'definition') return <p>{`[${node.label}]: ${node.url}`}</p>;
  const inner =
    'children' in node
      ? node.children.map((child, index) => <Fragment key={index}>{renderNode(child, hasLinks)}</Fragment>)
      : 'value' in node
        ? node.value
        : 'alt' in node && node.alt;
  if (node.type === 'link') {
    if (hasLinks) return <ExternalLink href={node.url}>{inner}</ExternalLink>;
    return node.url.endsWith(toPlainText(node)) ? (
      inner
    ) : (
      <>
        {inner} ({node.url})
      </>
    );
  }
  if (node.type === 'list') return createElement(node.ordered ? 'ol' : 'ul', { start: node.start }, inner);
  if (node.type === 'listItem' && typeof node.checked === 'boolean') {
    return (
      <li className="task">
        <input type="checkbox" checked={node.checked} disabled aria-label={knowledgeLabels.taskDone} />
        <div>{inner}</div>
      </li>
    );
  }
  return createElement(TAGS[node.type] ?? Fragment, null, inner);
}

/** What a model wrote may repeat an alert or a log, so its links are spelled out and cannot be clicked. */
export function Markdown({ text, hasLinks = false }: { text: string; hasLinks?: boolean }): ReactNode {
  return <div className="markdown stack tight">{renderNode(parseMarkdown(text), hasLinks)}</div>;
}

/** The record of an incident quotes alerts and logs, whose text is never markup. */
type Passage = Pick<KnowledgeHit, 'kind' | 'text'>;

export function PassageExcerpt({ kind, text }: Passage): ReactNode {
  return <p className="excerpt">{kind === 'incident' ? text : toPlainText(parseMarkdown(text))}</p>;
}

export function PassageText({ kind, text }: Passage): ReactNode {
  return kind === 'incident' ? <p className="prose">{text}</p> : <Markdown text={text} hasLinks={kind !== 'learned'} />;
}
