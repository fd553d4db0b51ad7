export interface Pace {
  /** How long the first piece of news waits for company. */
  gatherMs: number;
  /** The least time from the end of one flush to the start of the next. */
  restMs: number;
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Turns any rate of news into flushes that never overlap. News that comes during a flush is in the next. */
export function coalesce<News>(flush: (news: Set<News>) => Promise<void>, pace: Pace): (news: News) => void {
  let waiting = new Set<News>();
  let busy = false;

  async function drain(): Promise<void> {
    busy = true;
    await pause(pace.gatherMs);
    while (waiting.size > 0) {
      const batch = waiting;
      waiting = new Set();
      await flush(batch);
      await pause(pace.restMs);
    }
    busy = false;
  }

  return (news) => {
    waiting.add(news);
    if (!busy) void drain();
  };
}
