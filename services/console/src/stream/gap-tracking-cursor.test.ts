import { describe, expect, it } from '@jest/globals';
import { GapTrackingCursor } from './gap-tracking-cursor.ts';

describe('SerialCursor', () => {
  it('asks again for a skipped id, and settles only when it has come', () => {
    const tail = new GapTrackingCursor(10);
    tail.advance([11, 14], 0);
    expect([tail.highest, tail.missing, tail.settled]).toEqual([14, [12, 13], 11]);
    tail.advance([13], 1000);
    expect([tail.missing, tail.settled]).toEqual([[12], 11]);
    tail.advance([12, 15], 2000);
    expect([tail.missing, tail.settled]).toEqual([[], 15]);
  });

  it('gives up on an id that was rolled back', () => {
    const tail = new GapTrackingCursor(0);
    tail.advance([2], 0);
    tail.advance([], 61_000);
    expect([tail.missing, tail.settled]).toEqual([[], 2]);
  });

  it('stays small when the sequence jumps', () => {
    const tail = new GapTrackingCursor(0);
    tail.advance([1e12], 0);
    expect(tail.missing).toHaveLength(10_000);
  });
});
