import { labelOf } from '@dod/alerts';
import { groupBy } from '@dod/runtime';
import type { Mark, Mutable, Mute } from './mutes.ts';

const kindOf = (mark: Mark): string => ('label' in mark ? `label ${mark.label}` : mark.field);

function valueIn(alert: Mutable, mark: Mark): string {
  return 'label' in mark ? labelOf(alert.labels, mark.label) : (alert[mark.field] ?? '');
}

/** Finds the first of the mutes that covers an alert. It tries only those whose marks the alert bears. */
export function muteFinder(mutes: Mute[]): (alert: Mutable) => Mute | undefined {
  const placed = mutes.map((mute, place) => ({ mute, place }));
  const unmarked = placed.filter(({ mute }) => mute.marks.length === 0);
  const marked = placed.flatMap((entry) => entry.mute.marks.map((mark) => ({ ...entry, mark })));
  const indexes = [...groupBy(marked, ({ mark }) => kindOf(mark)).values()].map((entries) => ({
    sample: entries[0].mark,
    byValue: groupBy(entries, ({ mark }) => mark.value),
  }));

  return (alert) => {
    const covers = ({ mute }: { mute: Mute }): boolean => mute.covers(alert);
    let first = unmarked.find(covers);
    for (const { sample, byValue } of indexes) {
      const found = byValue.get(valueIn(alert, sample))?.find(covers);
      if (found && found.place < (first?.place ?? Infinity)) first = found;
    }
    return first?.mute;
  };
}
