import * as z from 'zod';
import { ModelError } from './errors.ts';
import { toJsonSchema } from './estimate-tokens.ts';
import { extractJsonValues } from './lenient-json.ts';
import type { ProviderReply } from './providers/provider.ts';
import type { ChatMessage, Prompt } from './types.ts';

const LONGEST_PROBLEM = 400;

const INSTRUCTIONS = {
  format: 'Answer with one JSON value and nothing else. It must fit this JSON Schema:',
  repair: (problem: string) => `Your answer could not be used: ${problem}\nAnswer again, with only the JSON.`,
  cutOff: 'it was cut off. Be much briefer',
  noJson: 'it holds no complete JSON value',
  unfit: 'it does not fit the schema',
};

export const addSchemaToPrompt = <P extends Prompt>(prompt: P, schema: z.ZodType): P => ({
  ...prompt,
  system: `${prompt.system}\n\n${INSTRUCTIONS.format}\n${JSON.stringify(toJsonSchema(schema))}`,
});

/** The last value that fits, since a model may quote an example or its input before it answers. */
function read<T>(schema: z.ZodType<T>, { message, ending }: ProviderReply): { value: T } | { problem: string } {
  if (ending === 'refused') throw new ModelError('refused');
  if (ending !== 'finished') return { problem: ending === 'truncated' ? INSTRUCTIONS.cutOff : INSTRUCTIONS.unfit };
  const values = extractJsonValues(message.content);
  const results = values.map((value) => schema.safeParse(value));
  const fitting = results.findLast(({ success }) => success);
  if (fitting?.success) return { value: fitting.data };
  const error = results.at(-1)?.error;
  return { problem: error ? z.prettifyError(error).slice(0, LONGEST_PROBLEM) : INSTRUCTIONS.noJson };
}

export async function requestStructured<T>(
  schema: z.ZodType<T>,
  messages: ChatMessage[],
  ask: (messages: ChatMessage[]) => Promise<ProviderReply>,
  fits: (messages: ChatMessage[]) => boolean,
): Promise<T> {
  const answer = await ask(messages);
  const first = read(schema, answer);
  if ('value' in first) return first.value;

  const { content } = answer.message;
  const complaint = INSTRUCTIONS.repair(first.problem);
  const shown: ChatMessage[] = [...messages, { role: 'assistant', content }, { role: 'user', content: complaint }];
  // Some chat templates refuse two user turns in a row.
  const last = messages.at(-1);
  const unshown: ChatMessage[] =
    last?.role === 'user'
      ? messages.with(-1, { role: 'user', content: `${last.content}\n\n${complaint}` })
      : [...messages, { role: 'user', content: complaint }];
  const again = await ask(content && fits(shown) ? shown : unshown);
  const second = read(schema, again);
  if ('value' in second) return second.value;
  if (again.ending === 'truncated') throw new ModelError('truncated', 'raise max_output_tokens');
  // The problem may quote the model, whose words must not reach a report unchecked.
  const problem = second.problem === INSTRUCTIONS.noJson ? INSTRUCTIONS.noJson : INSTRUCTIONS.unfit;
  throw new ModelError('invalid_output', `even after a repair, ${problem}`);
}
