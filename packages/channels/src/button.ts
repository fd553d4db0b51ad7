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

export function encodeButton({ act, incidentId, planId }: Button): string {
  return [act, incidentId, planId].filter(Boolean).join(':');
}

/** Undefined for a value that `encodeButton` did not make. */
export function decodeButton(value: string): Button | undefined {
  const [act, incidentId, planId, ...rest] = value.split(':');
  return rest.length > 0 ? undefined : button.safeParse({ act, incidentId, planId }).data;
}
