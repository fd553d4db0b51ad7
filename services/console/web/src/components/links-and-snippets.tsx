import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { commonLabels } from '../messages/index.ts';
import { IconButton } from './icon.tsx';

export const isWebAddress = (text: string): boolean => /^https?:\/\/\S+$/i.test(text);

/** The one way in which outside text becomes a link. Any other scheme than http and https stays text. */
export function ExternalLink({ href, children }: { href: string | null; children: ReactNode }): ReactNode {
  if (!href || !isWebAddress(href)) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function IncidentLink({ id }: { id: string }): ReactNode {
  return (
    <Link className="nowrap" href={`/incidents/${encodeURIComponent(id)}`}>
      {id}
    </Link>
  );
}

/** Text to paste elsewhere. Browsers offer the clipboard only over https and on localhost. */
export function CodeSnippet({ text }: { text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => void navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div className="snippet" onPointerLeave={() => setCopied(false)}>
      <pre>{text}</pre>
      {isSecureContext && <IconButton icon={isCopied ? 'check' : 'copy'} label={commonLabels.copy} onClick={copy} />}
    </div>
  );
}

const MAX_INLINE_LENGTH = 200;

/** A large structure is folded, so that it does not bury the rows around it. */
function KeyValue({ name, value }: { name: string; value: unknown }): ReactNode {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  if (typeof value === 'object' && text.length > MAX_INLINE_LENGTH) {
    return (
      <details>
        <summary>{name}</summary>
        <pre>{JSON.stringify(value, null, 2)}</pre>
      </details>
    );
  }
  return (
    <span>
      <span className="muted">{name}=</span>
      {text}
    </span>
  );
}

/** Names and values of any shape, on one line where they fit. */
export function KeyValueList({ of }: { of: Record<string, unknown> }): ReactNode {
  return (
    <div className="key-values">
      {Object.entries(of)
        .filter(([, value]) => value !== null && value !== '')
        .map(([name, value]) => (
          <KeyValue key={name} name={name} value={value} />
        ))}
    </div>
  );
}

/** The first few of a list that may be long, and a button for the rest. */
export function useTruncatedList<Item>(items: Item[], limit: number): [Item[], ReactNode] {
  const [isExpanded, setExpanded] = useState(false);
  if (isExpanded || items.length <= limit) return [items, null];
  return [
    items.slice(0, limit),
    <button key="all" type="button" className="plain show-more" onClick={() => setExpanded(true)}>
      {commonLabels.showAll(items.length)}
    </button>,
  ];
}
