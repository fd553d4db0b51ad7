// The requests that change who is on duty. Safety-audit owns them, because being on duty carries authority.
import { ON_CALL_LEVELS, principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineRequest } from './define-bus-messages.ts';

const override = z.object({
  id: z.int(),
  team: z.string(),
  level: z.enum(ON_CALL_LEVELS),
  email: z.string(),
  startsAt: z.number(),
  endsAt: z.number(),
  createdBy: z.string(),
});

export const createOnCallOverrideRequest = defineRequest(
  'safety-audit',
  'create-override',
  1,
  override.omit({ id: true, createdBy: true }).extend({ by: principalSchema }),
  override,
);
export const endOnCallOverrideRequest = defineRequest(
  'safety-audit',
  'end-override',
  1,
  z.object({ by: principalSchema, id: z.int() }),
  override,
);
