import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { shell } from '../words/shell.ts';
import { Empty } from './layout.tsx';

export function Loading(): ReactNode {
  return (
    <p className="empty loading" role="status">
      {shell.loading}
    </p>
  );
}

export function Failure({ query }: { query: UseQueryResult }): ReactNode {
  return (
    <Empty title={shell.failed}>
      <p role="alert">{query.error?.message}</p>
      <button type="button" onClick={() => void query.refetch()}>
        {shell.retry}
      </button>
    </Empty>
  );
}

export function Refused({ error }: { error: Error | null | undefined }): ReactNode {
  return (
    error && (
      <p className="notice bad" role="alert">
        {error.message}
      </p>
    )
  );
}

interface Props<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Shows an answer, or why there is none. When a refresh fails, the last answer stays, and is marked. */
export function Loaded<Data>({ query, children }: Props<Data>): ReactNode {
  if (query.data === undefined) return query.error ? <Failure query={query} /> : <Loading />;
  return (
    <>
      {query.error && (
        <p className="notice warn" role="status">
          {shell.stale} {query.error.message}
        </p>
      )}
      {children(query.data)}
    </>
  );
}
