import { type ReactNode, useEffect } from 'react';

interface TitledProps {
  title: string;
  /** Rendered at the end of the title's line. */
  aside?: ReactNode;
  children?: ReactNode;
}

export function useDocumentTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · dod-agent`;
  }, [title]);
}

export function PageLayout({ title, aside, children }: TitledProps): ReactNode {
  useDocumentTitle(title);
  return (
    <div className="page">
      <div className="heading">
        <h1>{title}</h1>
        <div className="row">{aside}</div>
      </div>
      {children}
    </div>
  );
}

/** A `flush` card has no padding, for a table or a list. */
export function Card({ title, aside, flush, children }: TitledProps & { flush?: boolean }): ReactNode {
  return (
    <section className="card" aria-label={title}>
      <div className="heading">
        <h2>{title}</h2>
        <div className="row">{aside}</div>
      </div>
      <div className={flush ? 'flush' : 'stack body'}>{children}</div>
    </section>
  );
}

export function EmptyState({ title, children }: TitledProps): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children}
    </div>
  );
}

/** Names with their values. One that has no value is left out. */
export function DescriptionList({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="description-list">
      {facts
        .filter(([, value]) => Boolean(value))
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** At phone width each row wraps, and the head is hidden. */
export function Table({ head, children }: { head: string[]; children: ReactNode }): ReactNode {
  return (
    <table>
      <thead>
        <tr>{head.map((name) => (name ? <th key={name}>{name}</th> : <td key={name} />))}</tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A short list under a small heading, or nothing if it is empty. */
export function BulletList({ title, points = [] }: { title: string; points: ReactNode[] | undefined }): ReactNode {
  if (points.length === 0) return null;
  return (
    <div className="stack tight">
      <h3 className="label">{title}</h3>
      <ul className="bullets">
        {points.map((point, index) => (
          <li key={index}>{point}</li>
        ))}
      </ul>
    </div>
  );
}
