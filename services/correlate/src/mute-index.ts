import { getLabelValue } from '@dod/alerts';
import type { Mute, MuteMatchFields } from './mutes.ts';

/** Mutes by a text that the value of one label must contain. The texts are grouped by their length. */
type TextIndex = Map<number, Map<string, Set<Mute>>>;

function getOrAdd<K, V>(map: Map<K, V>, key: K, create: () => V): V {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

const outlasts = (one: Mute, other: Mute): boolean =>
  (one.until.getTime() - other.until.getTime() || (one.id < other.id ? 1 : -1)) > 0;

/** Finds the mute of an alert without trying every mute. Adding or deleting one does not depend on how many there are. */
export class MuteIndex {
  private readonly byLabel = new Map<string, TextIndex>();
  /** By the id of the incident, and by the key of its group. */
  private readonly byIncident = new Map<string, Set<Mute>>();
  private readonly unindexed = new Set<Mute>();
  private readonly entries = new Map<string, { mute: Mute; remove: (() => void)[] }>();

  get size(): number {
    return this.entries.size;
  }

  get mutes(): Mute[] {
    return [...this.entries.values()].map(({ mute }) => mute);
  }

  get(id: string): Mute | undefined {
    return this.entries.get(id)?.mute;
  }

  set(mute: Mute): void {
    this.delete(mute.id);
    const remove = this.choosePlaces(mute).map(([index, key]) => {
      const mutes = getOrAdd(index, key, () => new Set<Mute>()).add(mute);
      return () => {
        mutes.delete(mute);
        if (mutes.size === 0) index.delete(key);
      };
    });
    if (remove.length === 0) this.unindexed.add(mute);
    this.entries.set(mute.id, { mute, remove });
  }

  delete(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    for (const remove of entry.remove) remove();
    this.unindexed.delete(entry.mute);
    this.entries.delete(id);
  }

  /** The longest-lasting mute that covers the alert now, among these and the `others`. */
  find(alert: MuteMatchFields, now: Date, others: Mute[] = []): Mute | undefined {
    let best: Mute | undefined;
    const consider = (mutes: Iterable<Mute> | undefined): void => {
      if (!mutes) return;
      for (const mute of mutes)
        if (mute.from <= now && now < mute.until && (!best || outlasts(mute, best)) && mute.covers(alert)) best = mute;
    };
    consider(others);
    consider(this.unindexed);
    consider(this.byIncident.get(alert.groupKey));
    consider(this.byIncident.get(alert.incidentId ?? ''));
    for (const [label, index] of this.byLabel) {
      const value = getLabelValue(alert.labels, label);
      for (const [length, byText] of index)
        for (let at = 0; at + length <= value.length; at++) consider(byText.get(value.slice(at, at + length)));
    }
    return best;
  }

  /** Of a mute's matchers, the one that the fewest other mutes share tells it apart best. */
  private choosePlaces({ incident, required }: Mute): [Map<string, Set<Mute>>, string][] {
    if (incident) return [incident.id, incident.groupKey].map((key) => [this.byIncident, key]);
    const sharing = ({ label, texts }: Mute['required'][number]): number =>
      texts.reduce((sum, text) => sum + (this.byLabel.get(label)?.get(text.length)?.get(text)?.size ?? 0), 0);
    const [rarest] = required.toSorted((one, other) => sharing(one) - sharing(other));
    if (!rarest) return [];
    const index = getOrAdd(this.byLabel, rarest.label, (): TextIndex => new Map());
    return rarest.texts.map((text) => [getOrAdd(index, text.length, () => new Map()), text]);
  }
}
