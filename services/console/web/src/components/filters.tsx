// Filters and the place in a list live in the URL, so that a view can be shared, and Back returns to it.
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useLocation, useSearchParams } from 'wouter';
import type { Page } from '#api-types';
import { formatNumber } from '../format.ts';
import { commonText } from '../messages/index.ts';
import { EmptyState } from './layout.tsx';

const DEBOUNCE_MS = 250;

export function useFilter(name: string): [string, (value: string, replace?: boolean) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string, replace = false): void {
    const next = new URLSearchParams(location.search);
    next.delete('after');
    if (value) next.set(name, value);
    else next.delete(name);
    setParams(next, { replace });
  }
  return [params.getAll(name).join(','), set];
}

/** The named filters and the cursor, as the API takes them. */
export function useFilters<Name extends string>(...names: Name[]): Record<Name | 'after', string> {
  const [params] = useSearchParams();
  const pairs = [...names, 'after'].map((name) => [name, params.getAll(name).join(',').trim()]);
  return Object.fromEntries(pairs) as Record<Name | 'after', string>;
}

interface FilterProps {
  name: string;
  label: string;
}

export function TextFilter({ name, label, example }: FilterProps & { example?: string }): ReactNode {
  const [value, set] = useFilter(name);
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

/** `choices` are labels by value, and the empty value is the default. A URL may hold one that is not offered. */
export function SelectFilter({ name, label, choices }: FilterProps & { choices: Record<string, string> }): ReactNode {
  const [value, set] = useFilter(name);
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
  const [value, set] = useFilter(name);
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
    <EmptyState title={commonText.noMatch}>
      {children}
      <Link href={path}>{commonText.clear}</Link>
    </EmptyState>
  );
}

export function Pager({ page: { items, total, next } }: { page: Page<unknown> }): ReactNode {
  const [after, set] = useFilter('after');
  function goToPage(cursor: string): void {
    set(cursor);
    scrollTo(0, 0);
  }
  if (!after && !next) return null;
  return (
    <div className="pager">
      <span className="muted">{commonText.shown(formatNumber(items.length), formatNumber(total))}</span>
      {after && (
        <button type="button" onClick={() => goToPage('')}>
          {commonText.newest}
        </button>
      )}
      {next && (
        <button type="button" onClick={() => goToPage(next)}>
          {commonText.older}
        </button>
      )}
    </div>
  );
}
