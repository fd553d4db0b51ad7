// The light model's help with the values in a sentence. What it says is checked against the person's own words.
import { flowsOf, type Skill, type Values } from '@dod/procedures';
import * as z from 'zod';
import { consult, type Helped } from '../consult.ts';
import { extractionPrompt } from '../prompts.ts';
import { isValid } from './values.ts';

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
