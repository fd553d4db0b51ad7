import { type BudgetSession, type Model, ModelError, type Prompt, totalTokens } from '@dod/models';
import type * as z from 'zod';
import { type PromptSection, renderSectionsWithinTokens } from './prompt-sections.ts';

/** More would cost more and distract a small model, however large its context. */
const MOST_TOKENS = 12_000;
/** Tokens kept free for the message that asks a model to repair its answer. */
const REPAIR_TOKENS = 300;

/** The budget and the abort signal that all model calls of one investigation or question share. */
export interface ModelCallBudgetContext {
  session: BudgetSession;
  signal: AbortSignal;
}

/** The tokens that may be added to a prompt, within both the context and the budget. */
export function countRemainingPromptTokens(
  model: Model,
  session: BudgetSession,
  prompt: Prompt,
  schema?: z.ZodType,
): number {
  const shortfall = Math.max(0, model.contextTokens - session.tokensLeft);
  const room = model.roomAfter(prompt, schema) - REPAIR_TOKENS;
  // When the budget leaves next to nothing, the call goes out whole and is refused for that reason.
  return Math.min(MOST_TOKENS, room - shortfall > 3 * REPAIR_TOKENS ? room - shortfall : room);
}

/** Whether a prompt that cannot be cut is within the room that an empty one has. */
export function fitsInPrompt(model: Model, session: BudgetSession, prompt: Prompt): boolean {
  const empty = { ...prompt, messages: [] };
  return model.roomAfter(empty) - model.roomAfter(prompt) <= countRemainingPromptTokens(model, session, empty);
}

/** One call with no tools, whose sections are cut to fit. */
export function askStructured<T>(
  model: Model,
  schema: z.ZodType<T>,
  { sections, ...request }: ModelCallBudgetContext & { purpose: string; system: string; sections: PromptSection[] },
): Promise<T> {
  const room = countRemainingPromptTokens(model, request.session, { system: request.system, messages: [] }, schema);
  return model.structured(schema, {
    ...request,
    messages: [{ role: 'user', content: renderSectionsWithinTokens(sections, room) }],
  });
}

/** Turns a `ModelError` into a value. */
export function returnModelErrorOrRethrow(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  throw error;
}

export const summarizeUsage = ({
  usage,
}: BudgetSession): { inputTokens: number; outputTokens: number; cost: number } => ({
  inputTokens: totalTokens(usage) - usage.outputTokens,
  outputTokens: usage.outputTokens,
  cost: usage.cost,
});
