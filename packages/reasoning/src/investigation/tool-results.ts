// What a model's tool calls gave, kept for review whether or not a finding quotes it.
import { truncateMiddle } from '@dod/observations';
import { removeControlCharacters } from '@dod/runtime';
import type { CompletedToolCall } from '../tool-caller.ts';

const LONGEST_RESULT = 64_000;
/** Shared among the results of one investigation. */
const CHARACTERS = 1_000_000;

/** Calls may share a source, such as two filters on one log, so a result is named by its call's number. */
export const getToolResultName = (made: CompletedToolCall[], { label }: CompletedToolCall): string =>
  `call/${made.findIndex((one) => one.label === label) + 1}`;

/** The results by name. The toolbox has redacted them. */
export function collectToolResults(made: CompletedToolCall[]): Record<string, string> {
  const length = Math.min(LONGEST_RESULT, Math.floor(CHARACTERS / made.length));
  return Object.fromEntries(
    made.map((call) => [
      getToolResultName(made, call),
      removeControlCharacters(truncateMiddle(call.observation.raw, length)),
    ]),
  );
}
