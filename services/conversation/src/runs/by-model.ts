// The light model's help. What it says is checked against the person's own words, or shown as its guess.
import { ModelError } from '@dod/models';
import { flowsOf, type Skill, type Values } from '@dod/procedures';
import { SECOND } from '@dod/runtime';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { extractionPrompt } from '../words/run-prompts.ts';
import { isValid } from './values.ts';

type Helped = Pick<Dependencies, 'models' | 'log'>;

const PATIENCE_MS = 8 * SECOND;

/** Undefined with no model, or when it cannot be reached or understood. */
export async function consult<T>(
  { models, log }: Helped,
  shape: z.ZodType<T>,
  system: string,
  content: string,
): Promise<T | undefined> {
  try {
    return await models?.light.structured(shape, {
      purpose: 'intent',
      system,
      messages: [{ role: 'user', content }],
      signal: AbortSignal.timeout(PATIENCE_MS),
      session: models.session({ kind: 'intent' }),
    });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    log.warn({ reason: error.message }, 'the model could not help with a procedure');
    return undefined;
  }
}

const extraction = z.object({
  intent: z.string(),
  values: z.array(z.object({ name: z.string(), value: z.string() })),
});

/** A value counts only if it fits its parameter and is made of whole `loose` words, each used once. */
export async function readByModel(
  helped: Helped,
  skill: Skill,
  text: string,
  loose: string[],
): Promise<{ intent?: string; values: Values }> {
  const read = await consult(helped, extraction, extractionPrompt(skill), text);
  const free = new Set(loose);
  const values: Values = {};
  for (const { name, value } of read?.values ?? []) {
    const one = Object.hasOwn(skill.parameters, name) ? skill.parameters[name] : undefined;
    const words = free.has(value) ? [value] : value.split(' ');
    const isSaid = text.includes(value) && words.every((word) => free.has(word));
    if (!one || one.secret || name in values || !isSaid || !isValid(one, value)) continue;
    values[name] = value;
    for (const word of words) free.delete(word);
  }
  return { intent: Object.keys(flowsOf(skill)).find((intent) => intent === read?.intent), values };
}
