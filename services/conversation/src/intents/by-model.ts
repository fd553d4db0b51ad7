import * as z from 'zod';
import { consult, type Helped } from '../consult.ts';
import { INTENT_PROMPT } from '../prompts.ts';
import { inquiryIn } from './inquiries.ts';
import { type Inquiry, inquiry } from './intent.ts';
import { tidy } from './understand.ts';

const LONGEST_TEXT = 1000;

const choice = z.object({ intent: z.enum([...inquiry.shape.kind.options, 'unclear']) });

/**
 * Asks the light model what kind of question a message is. It picks one word from a list of inquiries, so nothing that
 * it says can act, name an incident, or be shown to anyone. Undefined when it cannot tell, or cannot be reached.
 */
export async function inquiryByModel(helped: Helped, given: string): Promise<Inquiry | undefined> {
  const text = tidy(given);
  if (!/\p{L}/u.test(text)) return undefined;
  const { intent = 'unclear' } = (await consult(helped, choice, INTENT_PROMPT, text.slice(0, LONGEST_TEXT))) ?? {};
  return intent === 'unclear' ? undefined : inquiryIn(text, intent);
}
