// Extracts parameter values with the light model, and checks each against the person's own words.
import { getFlowsByIntent, type RunValues, type Skill } from '@dod/procedures';
import * as z from 'zod';
import { askLightModel, type LightModelDependencies } from '../light-model.ts';
import { buildParameterExtractionPrompt } from '../prompts.ts';
import { isValidParameterValue } from './parameter-values.ts';

const extraction = z.object({
  intent: z.string(),
  values: z.array(z.object({ name: z.string(), value: z.string() })),
});

/** A value counts only if it fits its parameter and is made of whole `unassigned` words, each used once. */
export async function extractParametersWithModel(
  dependencies: LightModelDependencies,
  skill: Skill,
  text: string,
  unassigned: string[],
): Promise<{ intent?: string; values: RunValues }> {
  const read = await askLightModel(dependencies, extraction, buildParameterExtractionPrompt(skill), text);
  const free = new Set(unassigned);
  const values: RunValues = {};
  for (const { name, value } of read?.values ?? []) {
    const one = Object.hasOwn(skill.parameters, name) ? skill.parameters[name] : undefined;
    const words = free.has(value) ? [value] : value.split(' ');
    const isSaid = text.includes(value) && words.every((word) => free.has(word));
    if (!one || one.secret || name in values || !isSaid || !isValidParameterValue(one, value)) continue;
    values[name] = value;
    for (const word of words) free.delete(word);
  }
  return { intent: Object.keys(getFlowsByIntent(skill)).find((intent) => intent === read?.intent), values };
}
