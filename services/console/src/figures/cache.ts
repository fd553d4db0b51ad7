// Measuring reads the history of each incident in the window. A large window is therefore measured now and then, in the
// background, however many browsers ask for it.
import { type Clock, type Lifetime, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import type { Store } from '@dod/store';
import { DEFAULT_FIGURES_WINDOW_MS, type FiguresMeasurement } from '../schemas/figures.ts';
import { measureFigures } from './measure.ts';

/** A window with fewer incidents than this is measured on each request. */
const MIN_INCIDENTS_TO_CACHE = 1000;
const REFRESH_AFTER = 30 * SECOND_MS;
const EVICT_AFTER = 10 * MINUTE_MS;

export type GetFigures = (windowMs: number) => Promise<FiguresMeasurement>;

export function createFiguresCache(store: Store, clock: Clock, lifetime: Lifetime): GetFigures {
  const cache = new Map<number, FiguresMeasurement>();
  const inFlight = new Map<number, Promise<FiguresMeasurement>>();
  const ageMs = ({ window }: FiguresMeasurement): number => clock().getTime() - window.until.getTime();

  async function measureAndCache(windowMs: number): Promise<FiguresMeasurement> {
    const measured = await store.transaction(({ db, now }) => measureFigures(db, now, windowMs));
    if (measured.window.incidents >= MIN_INCIDENTS_TO_CACHE) cache.set(windowMs, measured);
    else cache.delete(windowMs);
    return measured;
  }

  function refresh(windowMs: number): Promise<FiguresMeasurement> {
    const pending = inFlight.get(windowMs) ?? measureAndCache(windowMs).finally(() => inFlight.delete(windowMs));
    inFlight.set(windowMs, pending);
    return pending;
  }

  // Keep the default window cached, so that the first visitor after a quiet hour does not wait.
  lifetime.every('usual figures', EVICT_AFTER / 2, () => refresh(DEFAULT_FIGURES_WINDOW_MS).then(() => {}));

  return async (windowMs) => {
    for (const [key, old] of cache) if (ageMs(old) > EVICT_AFTER) cache.delete(key);
    const last = cache.get(windowMs);
    if (last && ageMs(last) > REFRESH_AFTER) lifetime.spawn('figures', () => refresh(windowMs).then(() => {}));
    return last ?? refresh(windowMs);
  };
}
