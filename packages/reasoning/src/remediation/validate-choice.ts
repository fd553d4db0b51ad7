// The change that a model chooses after a fix has failed, and whether code lets it be put to a person.

import { isDeepStrictEqual } from 'node:util';
import { parseKind, toObjectKey } from '@dod/cluster';
import { type Action, describeTarget, formatAction } from '@dod/procedures';
import { type Text } from '@dod/runtime';
import * as z from 'zod';
import { type QuotableObservation, verifyQuote } from '../grounding.ts';
import {
  alreadyTriedMessage,
  CHOICE_UNGROUNDED_MESSAGE,
  invalidActionMessage,
  TARGET_OUT_OF_SCOPE_MESSAGE,
} from '../messages.ts';
import { modelActionSchema, toTypedAction } from './model-action.ts';

const MOST_QUOTES = 8;

export const nextStepChoiceSchema = modelActionSchema.extend({
  why: z.string().default(''),
  evidence: z.array(z.object({ source: z.string().default(''), quote: z.string() })).default([]),
});
type Choice = z.infer<typeof nextStepChoiceSchema>;

export interface NextStepLimits {
  /** All that a step may change. */
  targets: { kind: string; namespace?: string | undefined; name: string }[];
  tried: { action: Action; result: string }[];
}

/** Returns the action with a supporting quote, or why it is rejected. The reason never repeats the model's words. */
export function validateNextStepChoice(
  chosen: Choice,
  { targets, tried }: NextStepLimits,
  observed: QuotableObservation[],
): { action: Action; quote: string } | { refused: Text } {
  const { kind = '', namespace, name = '' } = chosen.target ?? {};
  const target = targets.find(
    (one) =>
      toObjectKey(one) === toObjectKey({ kind: parseKind(kind) ?? kind, namespace: namespace || one.namespace, name }),
  );
  if (!target) return { refused: TARGET_OUT_OF_SCOPE_MESSAGE };
  const data = toTypedAction(chosen, target);
  if (!data) return { refused: invalidActionMessage(chosen.action, describeTarget(target)) };
  if (tried.some((one) => isDeepStrictEqual(one.action, data)))
    return { refused: alreadyTriedMessage(formatAction(data).en) };

  const subject = `${target.namespace ?? ''} ${target.name}`;
  const quotes = chosen.evidence.slice(0, MOST_QUOTES).map((one) => verifyQuote(one, observed, subject));
  const [first] = quotes;
  if (!first || quotes.includes(undefined)) return { refused: CHOICE_UNGROUNDED_MESSAGE };
  return { action: data, quote: first.words };
}
