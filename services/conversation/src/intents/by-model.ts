import { ModelError } from '@dod/models';
import { SECOND } from '@dod/runtime';
import * as z from 'zod';
import type { Setting } from '../turn.ts';
import { INTENT_PROMPT } from '../words/intent-prompt.ts';
import { inquiryIn } from './inquiries.ts';
import { type Inquiry, inquiry } from './intent.ts';
import { tidy } from './understand.ts';

/** Someone is waiting, and the rules have an answer ready. */
const PATIENCE_MS = 8 * SECOND;
const LONGEST_TEXT = 1000;

const choice = z.object({ intent: z.enum([...inquiry.shape.kind.options, 'unclear']) });

/**
 * Asks the light model what kind of question a message is. It picks one word from a list of inquiries, so nothing that
 * it says can act, name an incident, or be shown to anyone. Undefined when it cannot tell, or cannot be reached.
 */
export async function inquiryByModel(
  { models, log }: Pick<Setting, 'models' | 'log'>,
  given: string,
): Promise<Inquiry | undefined> {
  const text = tidy(given);
  if (!models || !/\p{L}/u.test(text)) return undefined;
  try {
    const { intent } = await models.light.structured(choice, {
      purpose: 'intent',
      system: INTENT_PROMPT,
      messages: [{ role: 'user', content: text.slice(0, LONGEST_TEXT) }],
      signal: AbortSignal.timeout(PATIENCE_MS),
      session: models.session({ kind: 'intent' }),
    });
    return intent === 'unclear' ? undefined : inquiryIn(text, intent);
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    log.warn({ reason: error.message }, 'the model could not help to read a message');
    return undefined;
  }
}
