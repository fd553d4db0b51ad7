import * as z from 'zod';
import { httpUrl, role } from './value-schemas.ts';

const name = z.string().min(1);

export const oidcConfig = z.strictObject({
  issuer: httpUrl.describe('The address under which the provider serves /.well-known/openid-configuration'),
  client_id: name,
  client_secret: name.optional().describe('Leave it out for a public client'),
  scopes: z.array(name).default(['email', 'profile']).describe('Asked for beside openid'),
  groups_claim: name.default('groups').describe("The claim that lists a person's groups"),
  groups: z
    .record(z.string(), role)
    .default({})
    .describe("The role of each group's members. An entry of users comes first"),
});
