// Measuring reads the history of each incident in the window. A large window is therefore measured now and then, in the
// background, however many browsers ask for it.
import { type Clock, type Lifetime, MINUTE, SECOND } from '@dod/runtime';
import type { Store } from '@dod/store';
import { type Measurement, USUAL_WINDOW } from '../shapes/figures.ts';
import { measure } from './measure.ts';

/** A window with fewer incidents than this is measured on each request. */
const LARGE = 1000;
const RENEWED_AFTER = 30 * SECOND;
const DROPPED_AFTER = 10 * MINUTE;

export type Figures = (windowMs: number) => Promise<Measurement>;

export function createFigures(store: Store, clock: Clock, lifetime: Lifetime): Figures {
  const kept = new Map<number, Measurement>();
  const underWay = new Map<number, Promise<Measurement>>();
  const ageOf = ({ window }: Measurement): number => clock().getTime() - window.until.getTime();

  async function take(windowMs: number): Promise<Measurement> {
    const taken = await store.transaction(({ db, now }) => measure(db, now, windowMs));
    if (taken.window.incidents >= LARGE) kept.set(windowMs, taken);
    else kept.delete(windowMs);
    return taken;
  }

  function renew(windowMs: number): Promise<Measurement> {
    const taking = underWay.get(windowMs) ?? take(windowMs).finally(() => underWay.delete(windowMs));
    underWay.set(windowMs, taking);
    return taking;
  }

  // So that the first visitor after a quiet hour does not wait either.
  lifetime.every('usual figures', DROPPED_AFTER / 2, () => renew(USUAL_WINDOW).then(() => {}));

  return async (windowMs) => {
    for (const [key, old] of kept) if (ageOf(old) > DROPPED_AFTER) kept.delete(key);
    const last = kept.get(windowMs);
    if (last && ageOf(last) > RENEWED_AFTER) lifetime.spawn('figures', () => renew(windowMs).then(() => {}));
    return last ?? renew(windowMs);
  };
}
