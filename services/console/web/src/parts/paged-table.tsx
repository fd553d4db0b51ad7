import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Page } from '#wire';
import { Pager } from './filters.tsx';
import { Table } from './layout.tsx';
import { Loaded } from './loaded.tsx';

interface Props<Item> {
  query: UseQueryResult<Page<Item>>;
  head: string[];
  /** Stands in for a table with no rows. */
  nothing: ReactNode;
  children: (item: Item) => ReactNode;
}

export function PagedTable<Item>({ query, head, nothing, children }: Props<Item>): ReactNode {
  return (
    <div className="card">
      <Loaded query={query}>
        {(page) =>
          page.total === 0 ? (
            nothing
          ) : (
            <>
              <Table head={head}>{page.items.map(children)}</Table>
              <Pager page={page} />
            </>
          )
        }
      </Loaded>
    </div>
  );
}
