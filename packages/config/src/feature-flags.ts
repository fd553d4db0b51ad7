import * as z from 'zod';
import { positiveDurationSchema } from './value-schemas.ts';

export const featuresConfig = z.strictObject({
  enable_dod_agent: z.boolean().default(true).describe('When false, every team is in shadow'),
  enable_auto_resolve: z.boolean().default(true).describe('When false, every change waits for a person'),
  enable_helm_rollback: z
    .boolean()
    .default(false)
    .describe('When true, a plan may roll a Helm release back. The executor then needs helm, and access to Secrets'),
  enable_learning: z.boolean().default(true).describe('When false, learning_phase is 1'),
  learning_phase: z
    .int()
    .min(1)
    .max(4)
    .default(4)
    .describe(
      'How much it learns. Phase 1 uses fixed rules, 2 adds patterns, 3 adds feedback and tuning, and 4 adds drafts',
    ),
});

const share = z.number().min(0).max(1, 'expected a share from 0 to 1, such as 0.2');

export const autonomyFallbackConfig = z.strictObject({
  window: positiveDurationSchema.prefault('7d').describe('How far back the rates look'),
  min_success_rate: share.default(0.7).describe('The least share of unattended changes that must work'),
  max_misjudgement_rate: share
    .default(0.2)
    .describe('The largest share of incidents with feedback that may have been judged wrong'),
  max_error_rate: share.default(0.05).describe('The largest share of diagnoses that may give no answer in time'),
  max_escalation_rate: share
    .default(0.4)
    .describe('The largest share of unattended changes that may need a person afterwards'),
});

const PHASES = { patterns: 2, feedback: 3, drafts: 4 };

/** Whether a kind of learning is switched on. */
export function isLearningEnabled(
  { features: flags }: { features: z.infer<typeof featuresConfig> },
  what: keyof typeof PHASES,
): boolean {
  return flags.enable_learning && flags.learning_phase >= PHASES[what];
}
