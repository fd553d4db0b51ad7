import * as z from 'zod';
import { emailSchema, positiveDurationSchema } from './value-schemas.ts';

const GROUPS = ['primary', 'secondary', 'lead', 'admins'];

const target = z
  .string()
  .toLowerCase()
  .refine(
    (name) => GROUPS.includes(name) || emailSchema.safeParse(name).success,
    `expected ${GROUPS.join(', ')} or an email address`,
  );

const step = z.strictObject({
  notify: z
    .union([target, z.array(target).min(1)])
    .transform((names) => [names].flat())
    .describe('Whom the step pages: primary, secondary, lead, admins, an email address, or a list of these'),
  wait: positiveDurationSchema
    .optional()
    .describe('How long they have to answer before the next step. Default: timeouts.dod_response'),
});
export type EscalationStep = z.infer<typeof step>;

export const escalationConfig = z
  .array(step)
  .min(1)
  .max(10)
  .superRefine((steps, context) => {
    if (steps.length < 2 || steps.at(-1)?.wait === undefined) return;
    const message = 'no step follows the last one, so it has nothing to wait for. Remove its wait';
    context.addIssue({ code: 'custom', path: [steps.length - 1, 'wait'], message });
  });

const DEFAULT_STEPS: EscalationStep[] = [{ notify: ['primary'] }, { notify: ['secondary'] }, { notify: ['lead'] }];

/** A team that has no secondary skips a later step that would page only the secondary. */
export function resolveEscalationSteps(
  configured: EscalationStep[] | undefined,
  hasSecondary: boolean,
): EscalationStep[] {
  return (configured ?? DEFAULT_STEPS).filter(
    ({ notify }, index) => index === 0 || hasSecondary || notify.some((name) => name !== 'secondary'),
  );
}
