import * as z from 'zod';
import { askLightModel, type LightModelDependencies } from '../light-model.ts';
import { INQUIRY_CLASSIFICATION_PROMPT } from '../prompts.ts';
import { parseInquiry } from './inquiries.ts';
import { type Inquiry, inquirySchema } from './intent.ts';
import { normaliseMessage } from './parse-intent.ts';

const MAX_TEXT_LENGTH = 1000;

const choice = z.object({ intent: z.enum([...inquirySchema.shape.kind.options, 'unclear']) });

/**
 * Asks the light model what kind of question a message is. It picks one word from a list of inquiries, so nothing that
 * it says can act, name an incident, or be shown to anyone. Undefined when it cannot tell, or cannot be reached.
 */
export async function classifyInquiryWithModel(
  dependencies: LightModelDependencies,
  given: string,
): Promise<Inquiry | undefined> {
  const text = normaliseMessage(given);
  if (!/\p{L}/u.test(text)) return undefined;
  const { intent = 'unclear' } =
    (await askLightModel(dependencies, choice, INQUIRY_CLASSIFICATION_PROMPT, text.slice(0, MAX_TEXT_LENGTH))) ?? {};
  return intent === 'unclear' ? undefined : parseInquiry(text, intent);
}
