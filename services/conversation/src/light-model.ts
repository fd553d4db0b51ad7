import { ModelError } from '@dod/models';
import { SECOND_MS, timeoutSignal } from '@dod/runtime';
import type * as z from 'zod';
import type { Dependencies } from './dependencies.ts';

export type LightModelDependencies = Pick<Dependencies, 'models' | 'log'>;

/** The limit is short because a person is waiting, and the rule-based parser can answer without the model. */
const TIMEOUT_MS = 8 * SECOND_MS;

/** The light model's answer. Undefined with no model, or when it cannot be reached or understood. */
export async function askLightModel<T>(
  { models, log }: LightModelDependencies,
  shape: z.ZodType<T>,
  system: string,
  content: string,
): Promise<T | undefined> {
  try {
    return await models?.light.structured(shape, {
      purpose: 'intent',
      system,
      messages: [{ role: 'user', content }],
      signal: timeoutSignal(TIMEOUT_MS),
      session: models.session({ kind: 'intent' }),
    });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    log.warn({ reason: error.message }, 'the model could not help to read a message');
    return undefined;
  }
}
