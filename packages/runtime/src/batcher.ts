import { Outage } from './errors.ts';

interface Call<In, Out> {
  item: In;
  resolve(result: Out): void;
  reject(error: unknown): void;
}

/**
 * Turns a function of many items into a function of one. Calls that are made while a batch runs share the next, so an
 * idle caller waits for nobody, and a storm shares its statements. `run` gives one result for each item, in order.
 */
export function createBatcher<In, Out = void>(run: (items: In[]) => Promise<Out[] | void>): (item: In) => Promise<Out> {
  const waiting: Call<In, Out>[] = [];
  let running = false;

  async function settle(calls: Call<In, Out>[]): Promise<void> {
    try {
      const results = await run(calls.map(({ item }) => item));
      for (const [index, call] of calls.entries()) call.resolve(results?.[index] as Out);
    } catch (error) {
      // An outage is everyone's. Any other error may be one item's, and must not fail its neighbours.
      if (calls.length === 1 || error instanceof Outage) for (const call of calls) call.reject(error);
      else for (const call of calls) await settle([call]);
    }
  }

  async function drain(): Promise<void> {
    running = true;
    do {
      await new Promise(setImmediate);
      await settle(waiting.splice(0));
    } while (waiting.length > 0);
    running = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!running) void drain();
    });
}
