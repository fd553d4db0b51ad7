import * as z from 'zod';

const button = z.object({
  act: z.enum(['approve', 'reject', 'ack', 'helpful', 'incorrect']),
  incidentId: z.string().regex(/^INC-\d+$/),
  planId: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});
/** What a click asks for. It says nothing of who may. */
export type Button = z.infer<typeof button>;

const ruling = z.object({
  on: z.enum(['run', 'command']),
  id: z.string().regex(/^[\w-]+$/),
  act: z.string().regex(/^[a-z-]+$/),
  questionId: z.coerce.number().int().optional(),
});
/** A click that answers one question of a run, or decides on a node command. */
export type Ruling = z.infer<typeof ruling>;

export function decodeRuling(value: string): Ruling | undefined {
  const [on, id, act, questionId, ...rest] = value.split(':');
  return rest.length > 0 ? undefined : ruling.safeParse({ on, id, act, questionId }).data;
}

export function encodeButton(one: Button | Ruling): string {
  const parts = 'on' in one ? [one.on, one.id, one.act, one.questionId] : [one.act, one.incidentId, one.planId];
  return parts.filter(Boolean).join(':');
}

/** Undefined for a value that `encodeButton` did not make. */
export function decodeButton(value: string): Button | undefined {
  const [act, incidentId, planId, ...rest] = value.split(':');
  return rest.length > 0 ? undefined : button.safeParse({ act, incidentId, planId }).data;
}
