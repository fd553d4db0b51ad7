import * as z from 'zod';

const incidentButtonSchema = z.object({
  act: z.enum(['approve', 'reject', 'ack', 'helpful', 'incorrect']),
  incidentId: z.string().regex(/^INC-\d+$/),
  planId: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});
/** A button on an incident's card. It holds only the request: permissions are checked after the click. */
export type IncidentButton = z.infer<typeof incidentButtonSchema>;

const confirmationButtonSchema = z.object({
  on: z.enum(['run', 'command']),
  id: z.string().regex(/^[\w-]+$/),
  act: z.string().regex(/^[a-z-]+$/),
  questionId: z.coerce.number().int().optional(),
});
/** A click that answers one question of a run, or decides on a node command. */
export type ConfirmationButton = z.infer<typeof confirmationButtonSchema>;

export function decodeConfirmationButton(value: string): ConfirmationButton | undefined {
  const [on, id, act, questionId, ...rest] = value.split(':');
  return rest.length > 0 ? undefined : confirmationButtonSchema.safeParse({ on, id, act, questionId }).data;
}

export function encodeButton(one: IncidentButton | ConfirmationButton): string {
  const parts = 'on' in one ? [one.on, one.id, one.act, one.questionId] : [one.act, one.incidentId, one.planId];
  return parts.filter(Boolean).join(':');
}

/** Returns undefined for a value that `encodeButton` did not make. */
export function decodeIncidentButton(value: string): IncidentButton | undefined {
  const [act, incidentId, planId, ...rest] = value.split(':');
  return rest.length > 0 ? undefined : incidentButtonSchema.safeParse({ act, incidentId, planId }).data;
}
