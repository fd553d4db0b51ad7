import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError } from '../api/client.ts';
import { commonLabels } from '../messages/index.ts';
import { EmptyState } from './layout.tsx';

export function LoadingIndicator(): ReactNode {
  return (
    <p className="empty loading" role="status">
      {commonLabels.loading}
    </p>
  );
}

export function QueryErrorNotice({ query }: { query: UseQueryResult }): ReactNode {
  return (
    <EmptyState title={commonLabels.failed}>
      <p role="alert">{query.error?.message}</p>
      <button type="button" onClick={() => void query.refetch()}>
        {commonLabels.retry}
      </button>
    </EmptyState>
  );
}

export function ErrorNotice({ error }: { error: Error | null | undefined }): ReactNode {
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

/** Renders a query's data, or its loading or error state. If a refetch fails or a half-typed filter is refused, the old data stays with a warning. */
export function QueryBoundary<Data>({ query, children }: Props<Data>): ReactNode {
  const [last, setLast] = useState(query.data);
  if (query.data !== undefined && query.data !== last) setLast(query.data);
  const isRefused = query.error instanceof ApiError && query.error.status === 400;
  const data = query.data === undefined && isRefused ? last : query.data;
  if (data === undefined) return query.error ? <QueryErrorNotice query={query} /> : <LoadingIndicator />;
  return (
    <>
      {query.error && (
        <p className="notice warn" role="status">
          {isRefused ? commonLabels.filterRefused : commonLabels.stale} {query.error.message}
        </p>
      )}
      {children(data)}
    </>
  );
}
