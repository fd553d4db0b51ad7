import { withSpan } from '@dod/telemetry';
import type { StoredObservation, Toolbox } from '@dod/tools';
import type { QuotableObservation } from './grounding.ts';

export const MAX_PARALLEL_TOOL_CALLS = 3;

export interface ToolRequest {
  name: string;
  args: unknown;
}

export interface CompletedToolCall extends ToolRequest {
  /** The name and the arguments, spelt the same whatever their order. */
  label: string;
  observation: StoredObservation;
  /** It had been made before, so no tool ran. */
  repeated: boolean;
}

/** Runs a model's tool calls for one investigation or question. A repeated call reuses the first result. */
export interface ToolCaller {
  tools: Toolbox['tools'];
  call(this: void, request: ToolRequest, signal: AbortSignal): Promise<CompletedToolCall>;
  /** The calls that ran, in the order in which they ended. */
  made: CompletedToolCall[];
  /** All that is in the archive, for `verifyQuote`. */
  observed(): QuotableObservation[];
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  const given = Object.entries(value).filter(([, one]) => one !== null && one !== '');
  return Object.fromEntries(given.sort(([one], [other]) => one.localeCompare(other)));
}

const joinValues = (args: unknown): string =>
  typeof args === 'object' && args !== null ? Object.values(args).map(joinValues).join(' ') : String(args);

export function createToolCaller(toolbox: Toolbox, onCall?: (request: ToolRequest) => void): ToolCaller {
  const { tools, archive, call } = toolbox;
  const begun = new Map<string, Promise<StoredObservation>>();
  const made: CompletedToolCall[] = [];
  return {
    tools,
    made,
    async call({ name, args }, signal) {
      const label = `${name} ${JSON.stringify(args ?? {}, sortKeys)}`;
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
        return args ? { ...one, asked: joinValues(args) } : one;
      }),
  };
}
