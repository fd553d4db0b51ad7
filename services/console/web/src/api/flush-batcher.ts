interface CoalesceTiming {
  /** How long to wait after the first item, so that others join its batch. */
  delayMs: number;
  /** The least time from the end of one flush to the start of the next. */
  cooldownMs: number;
}

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Batches items into flushes that never overlap. An item that arrives during a flush goes into the next. */
export function createFlushBatcher<Item>(
  flush: (news: Set<Item>) => Promise<void>,
  timing: CoalesceTiming,
): (news: Item) => void {
  let waiting = new Set<Item>();
  let busy = false;

  async function drain(): Promise<void> {
    busy = true;
    await sleep(timing.delayMs);
    while (waiting.size > 0) {
      const batch = waiting;
      waiting = new Set();
      await flush(batch);
      await sleep(timing.cooldownMs);
    }
    busy = false;
  }

  return (news) => {
    waiting.add(news);
    if (!busy) void drain();
  };
}
