import { withSpan } from '@dod/telemetry';
import type { StoredObservation, Toolbox } from '@dod/tools';
import type { Quotable } from './grounding.ts';

export const CALLS_AT_ONCE = 3;

export interface Request {
  name: string;
  args: unknown;
}

export interface Call extends Request {
  /** The name and the arguments, spelt the same whatever their order. */
  label: string;
  observation: StoredObservation;
  /** It had been made before, so no tool ran. */
  repeated: boolean;
}

/** Runs a model's tool calls for one investigation or question. A repeated call reuses the first result. */
export interface Caller {
  tools: Toolbox['tools'];
  call(this: void, request: Request, signal: AbortSignal): Promise<Call>;
  /** The calls that ran, in the order in which they ended. */
  made: Call[];
  /** All that is in the archive, for `groundQuote`. */
  observed(): Quotable[];
}

function inOrder(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const given = Object.entries(value).filter(([, one]) => one !== null && one !== '');
  return Object.fromEntries(given.sort(([one], [other]) => one.localeCompare(other)));
}

const valuesOf = (args: unknown): string =>
  typeof args === 'object' && args !== null ? Object.values(args).map(valuesOf).join(' ') : String(args);

export function createCaller({ tools, archive, call }: Toolbox, onCall?: (request: Request) => void): Caller {
  const begun = new Map<string, Promise<StoredObservation>>();
  const made: Call[] = [];
  return {
    tools,
    made,
    async call({ name, args }, signal) {
      const label = `${name} ${JSON.stringify(args ?? {}, inOrder)}`;
      const earlier = begun.get(label);
      if (earlier) return { name, args, label, observation: await earlier, repeated: true };
      onCall?.({ name, args });
      const running = withSpan(
        `tool ${tools.some((one) => one.name === name) ? name : 'unknown'}`,
        { type: 'tool', input: args },
        async (span) => {
          const observation = await call(name, args, signal);
          span.output(observation.summary);
          return observation;
        },
      );
      begun.set(label, running);
      const done = { name, args, label, observation: await running, repeated: false };
      made.push(done);
      return done;
    },
    // A page of the archive is a copy, so only the call that stored an observation is matched with it.
    observed: () =>
      archive.all().map((one) => {
        const args = made.find(({ observation }) => observation === one)?.args;
        return args ? { ...one, asked: valuesOf(args) } : one;
      }),
  };
}
