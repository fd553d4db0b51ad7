import { auditCommand } from '@dod/command-audit';
import { ModelError } from '@dod/models';
import { truncateText } from '@dod/observations';
import { combineSignalWithTimeout, SECOND_MS } from '@dod/runtime';
import { COMMAND_RATINGS, type NodeCommand } from '@dod/store';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { buildCommandReviewPrompt } from './review-prompt.ts';

export type ModelCommandReview = Pick<NodeCommand, 'rating' | 'opinion' | 'alternative'>;
export const UNRATED_COMMAND_REVIEW: ModelCommandReview = { rating: null, opinion: null, alternative: null };

const TIMEOUT_MS = 30 * SECOND_MS;
const LONGEST_OPINION = 300;

const answer = z.object({
  reason: z.string(),
  rating: z.preprocess((word) => String(word).toLowerCase(), z.enum(COMMAND_RATINGS)),
  alternative: z.string().nullish(),
});

/** Asks the light model. With none, or with one that fails, the command stays unrated. */
export async function reviewCommandWithModel(
  { models, config, redact, log, lifetime }: Dependencies,
  { command, reason: doubt, incidentId }: Pick<NodeCommand, 'command' | 'reason' | 'incidentId'>,
): Promise<ModelCommandReview> {
  if (!models) return UNRATED_COMMAND_REVIEW;
  try {
    const { rating, reason, alternative } = await models.light.structured(answer, {
      ...buildCommandReviewPrompt(command, doubt, config.language),
      purpose: 'audit',
      session: models.session({ kind: 'audit', incidentId: incidentId ?? undefined }),
      signal: combineSignalWithTimeout(lifetime.signal, TIMEOUT_MS),
    });
    const oneLine = (text: string): string => redact(text.replace(/[\s\p{Cc}]+/gu, ' ').trim()).toWellFormed();
    const other = oneLine(alternative ?? '');
    return {
      rating,
      opinion: truncateText(oneLine(reason), LONGEST_OPINION),
      // A person may paste it into a terminal.
      alternative: auditCommand(other, config.command_audit).verdict === 'allow' ? other : null,
    };
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    log.warn({ incident: incidentId, reason: error.message }, 'a command was not rated');
    return UNRATED_COMMAND_REVIEW;
  }
}
