import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema, roleSchema } from './value-schemas.ts';

export const oidcConfig = z.strictObject({
  issuer: httpUrlSchema.describe('The address under which the provider serves /.well-known/openid-configuration'),
  client_id: nonEmptyStringSchema,
  client_secret: nonEmptyStringSchema.optional().describe('Leave it out for a public client'),
  scopes: z.array(nonEmptyStringSchema).default(['email', 'profile']).describe('Asked for beside openid'),
  groups_claim: nonEmptyStringSchema.default('groups').describe("The claim that lists a person's groups"),
  groups: z
    .record(z.string(), roleSchema)
    .default({})
    .describe("The role of each group's members. An entry of users comes first"),
});
