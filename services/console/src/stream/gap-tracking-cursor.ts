/** Longer than a transaction stays open. An id that is still missing then was rolled back. */
const GAP_TIMEOUT_MS = 60_000;
const MAX_GAP = 10_000;

/**
 * A reader's place in a table with serial ids. Ids are drawn before the commit, so a row can appear after one with a
 * higher id: the ids that were skipped are asked for again, for a while.
 */
export class GapTrackingCursor {
  highest: number;
  /** Each skipped id, lowest first, with the time at which it was missed. */
  readonly #missed = new Map<number, number>();

  constructor(highest: number) {
    this.highest = highest;
  }

  get missing(): number[] {
    return [...this.#missed.keys()];
  }

  /** Every row up to this id has been read, so a client that resumes from it loses nothing. */
  get settled(): number {
    return (this.#missed.keys().next().value ?? this.highest + 1) - 1;
  }

  /** Takes the ids that were read, in rising order. */
  advance(ids: number[], now: number): void {
    for (const id of ids) {
      this.#missed.delete(id);
      for (let gap = Math.max(this.highest + 1, id - MAX_GAP); gap < id; gap++) this.#missed.set(gap, now);
      this.highest = Math.max(this.highest, id);
    }
    for (const [id, since] of this.#missed) if (now - since > GAP_TIMEOUT_MS) this.#missed.delete(id);
  }
}
