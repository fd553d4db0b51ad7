import { type ReactNode, useState } from 'react';
import type { ListedIncident, Page } from '#api-types';
import { appendQueryString, type QueryParams } from '../api/client.ts';
import { useApiMutation } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { PaginationControls } from '../components/filters.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { useShortcuts } from '../components/use-shortcuts.ts';
import { formatNumber } from '../format.ts';
import { incidentListLabels } from '../messages/index.ts';
import { type BulkAckOrSilenceResult, BulkActionSummary, BulkActions, fetchOpenIncidentIds } from './bulk-actions.tsx';
import { IncidentRow } from './row.tsx';
import { isOpen } from './state-predicates.ts';

// The cursor is the browser's focus, so it stays on its incident while others arrive above it.
const focusedRow = (): HTMLElement | null | undefined => document.activeElement?.closest('[data-incident]');

function moveFocus(direction: 'nextElementSibling' | 'previousElementSibling'): void {
  const current = focusedRow();
  const row = current ? current[direction] : document.querySelector('[data-incident]');
  row?.querySelector('a')?.focus();
}

interface CheckboxProps {
  label: string;
  checked: boolean;
  disabled: boolean;
  onChange: () => void;
}

function RowCheckbox({ label, ...input }: CheckboxProps): ReactNode {
  return (
    <label className="row-checkbox">
      <input type="checkbox" aria-label={label} {...input} />
    </label>
  );
}

interface Props {
  page: Page<ListedIncident>;
  filters: QueryParams;
  /** The rows are those of the previous filters, and must not be acted on. */
  isOutdated: boolean;
}

export function IncidentList({ page, filters, isOutdated }: Props): ReactNode {
  const mayAct = useHasRole('operator');
  const view = appendQueryString('', filters);
  const [choice, setChoice] = useState({ view, ids: [] as string[], spansPages: false });
  const [result, setResult] = useState<BulkAckOrSilenceResult>();
  const setPicked = (ids: string[], spansPages = false): void => setChoice({ view, ids, spansPages });
  const selectMatching = useApiMutation(async () => setPicked(await fetchOpenIncidentIds(filters), true));
  const pickable = mayAct && !isOutdated ? page.items.filter(isOpen).map(({ id }) => id) : [];
  const picked = choice.view === view && !isOutdated ? choice.ids : [];
  // Unless all that match were chosen, act only on the selected incidents that are still on the page.
  const selection = choice.spansPages ? picked : pickable.filter((id) => picked.includes(id));
  const isAll = selection.length > 0 && pickable.every((id) => selection.includes(id));

  function showResult(ended: BulkAckOrSilenceResult): void {
    setResult(ended);
    setPicked(ended.failed.flatMap(({ id, owner }) => (owner ? [] : id)));
  }
  function toggle(id = ''): void {
    if (!pickable.includes(id)) return;
    setPicked(selection.includes(id) ? selection.filter((one) => one !== id) : [...selection, id], choice.spansPages);
  }
  useShortcuts({
    j: () => moveFocus('nextElementSibling'),
    k: () => moveFocus('previousElementSibling'),
    x: () => toggle(focusedRow()?.dataset.incident),
    Escape: () => setPicked([]),
  });

  return (
    <div className="card">
      <div className="selection">
        {mayAct && (
          <RowCheckbox
            label={incidentListLabels.selectAll}
            checked={isAll}
            disabled={pickable.length === 0}
            onChange={() => setPicked(isAll ? [] : pickable)}
          />
        )}
        <span className="muted">
          {selection.length > 0
            ? incidentListLabels.selected(selection.length)
            : incidentListLabels.total(formatNumber(page.total))}
        </span>
        {isAll && !choice.spansPages && page.total > page.items.length && (
          <button type="button" aria-busy={selectMatching.isPending} onClick={() => selectMatching.mutate()}>
            {filters.state === 'all'
              ? incidentListLabels.selectMatchingOpen
              : incidentListLabels.selectMatching(formatNumber(page.total))}
          </button>
        )}
        {selection.length > 0 && <BulkActions ids={selection} onResult={showResult} />}
      </div>
      <ErrorNotice error={selectMatching.error} />
      {result && <BulkActionSummary result={result} />}
      <ul className="list incidents">
        {page.items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident}>
            {mayAct && (
              <RowCheckbox
                label={incidentListLabels.select(incident.id)}
                checked={selection.includes(incident.id)}
                disabled={!pickable.includes(incident.id)}
                onChange={() => toggle(incident.id)}
              />
            )}
          </IncidentRow>
        ))}
      </ul>
      <PaginationControls page={page} />
    </div>
  );
}
