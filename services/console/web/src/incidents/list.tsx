import { type ReactNode, useState } from 'react';
import type { ListedIncident, Page } from '#wire';
import { useRole } from '../api/session.ts';
import { Pager } from '../parts/filters.tsx';
import { useKeys } from '../parts/keys.ts';
import { Refused } from '../parts/loaded.tsx';
import { count } from '../words/format.ts';
import { incidents } from '../words/incidents.ts';
import { BulkDeeds } from './bulk.tsx';
import { IncidentRow } from './row.tsx';
import { isOpen } from './standing.ts';

// The cursor is the browser's focus, so it stays on its incident while others arrive above it.
const focusedRow = (): HTMLElement | null | undefined => document.activeElement?.closest('[data-incident]');

function move(direction: 'nextElementSibling' | 'previousElementSibling'): void {
  const current = focusedRow();
  const row = current ? current[direction] : document.querySelector('[data-incident]');
  row?.querySelector('a')?.focus();
}

interface Picking {
  label: string;
  checked: boolean;
  disabled: boolean;
  onChange: () => void;
}

function Pick({ label, ...input }: Picking): ReactNode {
  return (
    <label className="pick">
      <input type="checkbox" aria-label={label} {...input} />
    </label>
  );
}

export function IncidentList({ page }: { page: Page<ListedIncident> }): ReactNode {
  const mayAct = useRole('operator');
  const [picked, setPicked] = useState<string[]>([]);
  const [failure, setFailure] = useState<Error>();
  const pickable = mayAct ? page.items.filter(isOpen).map(({ id }) => id) : [];
  // Only what is in sight is acted on.
  const selection = pickable.filter((id) => picked.includes(id));
  const isAll = selection.length > 0 && selection.length === pickable.length;

  function toggle(id = ''): void {
    setPicked(selection.includes(id) ? selection.filter((one) => one !== id) : [...selection, id]);
  }
  useKeys({
    j: () => move('nextElementSibling'),
    k: () => move('previousElementSibling'),
    x: () => toggle(focusedRow()?.dataset.incident),
    Escape: () => setPicked([]),
  });

  return (
    <div className="card">
      <div className="selection">
        {mayAct && (
          <Pick
            label={incidents.selectAll}
            checked={isAll}
            disabled={pickable.length === 0}
            onChange={() => setPicked(isAll ? [] : pickable)}
          />
        )}
        <span className="faint">
          {selection.length > 0 ? incidents.selected(selection.length) : incidents.total(count(page.total))}
        </span>
        {selection.length > 0 && <BulkDeeds ids={selection} onLeft={setPicked} onFailure={setFailure} />}
      </div>
      <Refused error={failure} />
      <ul className="list incidents">
        {page.items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident}>
            {mayAct && (
              <Pick
                label={incidents.select(incident.id)}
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
