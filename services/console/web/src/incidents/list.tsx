import { type ReactNode, useState } from 'react';
import type { ListedIncident, Page } from '#api-types';
import { useHasRole } from '../api/session.ts';
import { Pager } from '../components/filters.tsx';
import { ErrorNotice } from '../components/query-result.tsx';
import { useShortcuts } from '../components/use-shortcuts.ts';
import { formatNumber } from '../format.ts';
import { incidentListText } from '../messages/index.ts';
import { BulkActions } from './bulk-actions.tsx';
import { IncidentRow } from './row.tsx';
import { isOpen } from './state.ts';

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

export function IncidentList({ page }: { page: Page<ListedIncident> }): ReactNode {
  const mayAct = useHasRole('operator');
  const [picked, setPicked] = useState<string[]>([]);
  const [failure, setFailure] = useState<Error>();
  const pickable = mayAct ? page.items.filter(isOpen).map(({ id }) => id) : [];
  // Act only on the selected incidents that are still on the page.
  const selection = pickable.filter((id) => picked.includes(id));
  const isAll = selection.length > 0 && selection.length === pickable.length;

  function toggle(id = ''): void {
    setPicked(selection.includes(id) ? selection.filter((one) => one !== id) : [...selection, id]);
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
            label={incidentListText.selectAll}
            checked={isAll}
            disabled={pickable.length === 0}
            onChange={() => setPicked(isAll ? [] : pickable)}
          />
        )}
        <span className="muted">
          {selection.length > 0
            ? incidentListText.selected(selection.length)
            : incidentListText.total(formatNumber(page.total))}
        </span>
        {selection.length > 0 && <BulkActions ids={selection} onRemaining={setPicked} onFailure={setFailure} />}
      </div>
      <ErrorNotice error={failure} />
      <ul className="list incidents">
        {page.items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident}>
            {mayAct && (
              <RowCheckbox
                label={incidentListText.select(incident.id)}
                checked={selection.includes(incident.id)}
                disabled={!isOpen(incident)}
                onChange={() => toggle(incident.id)}
              />
            )}
          </IncidentRow>
        ))}
      </ul>
      <Pager page={page} />
    </div>
  );
}
