import { getLabel } from '@dod/alerts';
import { groupBy } from '@dod/runtime';
import type { Mute, MuteIndexKey, MuteTarget } from './mutes.ts';

const kindOf = (mark: MuteIndexKey): string => ('label' in mark ? `label ${mark.label}` : mark.field);

function valueIn(alert: MuteTarget, mark: MuteIndexKey): string {
  return 'label' in mark ? getLabel(alert.labels, mark.label) : (alert[mark.field] ?? '');
}

/** Returns a function that finds the first mute that covers an alert. An index keeps it from trying every mute. */
export function createMuteFinder(mutes: Mute[]): (alert: MuteTarget) => Mute | undefined {
  const placed = mutes.map((mute, place) => ({ mute, place }));
  const unmarked = placed.filter(({ mute }) => mute.indexKeys.length === 0);
  const marked = placed.flatMap((entry) => entry.mute.indexKeys.map((mark) => ({ ...entry, mark })));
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
