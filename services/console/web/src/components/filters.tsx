// Filters and the place in a list live in the URL, so that a view can be shared, and Back returns to it.
import { type ReactNode, useEffect, useEffectEvent, useId, useState } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { formatNumber } from '../format.ts';
import { commonLabels } from '../messages/index.ts';
import { EmptyState } from './layout.tsx';

const DEBOUNCE_MS = 250;
/** The cursors of the pages before this one, since the API only pages forwards. */
const EARLIER = 'earlier';

/** Returns the value once it has stopped changing. */
export function useDebounced(value: string): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

export function useUrlFilter(name: string): [string, (value: string, replace?: boolean) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string, replace = false): void {
    const next = new URLSearchParams(location.search);
    next.delete('after');
    next.delete(EARLIER);
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace });
  }
  return [params.getAll(name).join(','), set];
}

/** The named filters and the cursor, as the API takes them. */
export function useUrlFilters<Name extends string>(...names: Name[]): Record<Name | 'after', string> {
  const [params] = useSearchParams();
  const pairs = [...names, 'after'].map((name) => [name, params.getAll(name).join(',').trim()]);
  return Object.fromEntries(pairs) as Record<Name | 'after', string>;
}

interface FilterProps {
  name: string;
  label: string;
}

export function TextFilter({
  name,
  label,
  example,
  list,
}: FilterProps & { example?: string; list?: string }): ReactNode {
  const [value, set] = useUrlFilter(name);
  const [typed, setTyped] = useState<string>();
  const apply = useEffectEvent((text: string) => {
    set(text, true);
    setTyped(undefined);
  });
  useEffect(() => {
    const timer = typed === undefined ? undefined : setTimeout(() => apply(typed), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <input
      type="search"
      name={name}
      list={list}
      aria-label={label}
      placeholder={example ?? label}
      autoComplete="off"
      maxLength={250}
      value={typed ?? value}
      onChange={({ target }) => setTyped(target.value)}
      onKeyDown={({ key, currentTarget, nativeEvent }) => {
        if (key === 'Enter' && !nativeEvent.isComposing) currentTarget.blur();
      }}
    />
  );
}

/** A text filter that offers the names in use. */
export function AutocompleteFilter(
  filter: FilterProps & { name: 'team' | 'actor' | 'action'; example?: string },
): ReactNode {
  const list = useId();
  const { data } = useApiQuery<Record<typeof filter.name, string[]>>('/suggestions');
  return (
    <>
      <TextFilter {...filter} list={list} />
      <datalist id={list}>
        {data?.[filter.name].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}

/** `choices` are labels by value, and the empty value is the default. A URL may hold one that is not offered. */
export function SelectFilter({ name, label, choices }: FilterProps & { choices: Record<string, string> }): ReactNode {
  const [value, set] = useUrlFilter(name);
  const offered = Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value };
  return (
    <select aria-label={label} value={value} onChange={({ target }) => set(target.value)}>
      {Object.entries(offered).map(([one, text]) => (
        <option key={one} value={one}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function TabFilter({ name, label, choices }: FilterProps & { choices: Record<string, string> }): ReactNode {
  const [value, set] = useUrlFilter(name);
  return (
    <div className="tabs" role="group" aria-label={label}>
      {Object.entries(choices).map(([one, text]) => (
        <button key={one} type="button" aria-pressed={one === value} onClick={() => set(one)}>
          {text}
        </button>
      ))}
    </div>
  );
}

export function NoFilterMatches({ children }: { children?: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <EmptyState title={commonLabels.noMatch}>
      {children}
      <Link href={path}>{commonLabels.clear}</Link>
    </EmptyState>
  );
}

export function PaginationControls({ page: { items, total, next } }: { page: Page<unknown> }): ReactNode {
  const [params, setParams] = useSearchParams();
  const after = params.get('after');
  const cursors = after ? [...params.getAll(EARLIER), after] : [];
  function goToPage(path: string[]): void {
    const wanted = new URLSearchParams([...params].filter(([name]) => name !== 'after' && name !== EARLIER));
    for (const [index, cursor] of path.entries()) wanted.append(index === path.length - 1 ? 'after' : EARLIER, cursor);
    setParams(wanted);
    scrollTo(0, 0);
  }
  if (!after && !next) return null;
  return (
    <div className="pager">
      <span className="muted">{commonLabels.shown(formatNumber(items.length), formatNumber(total))}</span>
      {after && (
        <button type="button" onClick={() => goToPage([])}>
          {commonLabels.newest}
        </button>
      )}
      {cursors.length > 0 && (
        <button type="button" onClick={() => goToPage(cursors.slice(0, -1))}>
          {commonLabels.newer}
        </button>
      )}
      {next && (
        <button type="button" onClick={() => goToPage([...cursors, next])}>
          {commonLabels.older}
        </button>
      )}
    </div>
  );
}
