import * as z from 'zod';
import { httpUrl, nonEmpty, roleSchema } from './value-schemas.ts';

export const oidcConfig = z.strictObject({
  issuer: httpUrl.describe('The address under which the provider serves /.well-known/openid-configuration'),
  client_id: nonEmpty,
  client_secret: nonEmpty.optional().describe('Leave it out for a public client'),
  scopes: z.array(nonEmpty).default(['email', 'profile']).describe('Asked for beside openid'),
  groups_claim: nonEmpty.default('groups').describe("The claim that lists a person's groups"),
  groups: z
    .record(z.string(), roleSchema)
    .default({})
    .describe("The role of each group's members. An entry of users comes first"),
});
