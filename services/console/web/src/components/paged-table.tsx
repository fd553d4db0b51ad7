import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '#api-types';
import { PaginationControls } from './filters.tsx';
import { Table } from './layout.tsx';
import { QueryBoundary } from './query-boundary.tsx';

interface Props<Item> {
  query: UseQueryResult<Page<Item>>;
  head: string[];
  /** Rendered in place of a table with no rows. */
  emptyState: ReactNode;
  children: (item: Item) => ReactNode;
}

export function PagedTable<Item>({ query, head, emptyState, children }: Props<Item>): ReactNode {
  return (
    <div className="card">
      <QueryBoundary query={query}>
        {(page) =>
          page.total === 0 ? (
            emptyState
          ) : (
            <>
              <Table head={head}>{page.items.map(children)}</Table>
              <PaginationControls page={page} />
            </>
          )
        }
      </QueryBoundary>
    </div>
  );
}
