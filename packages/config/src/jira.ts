import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema } from './value-schemas.ts';

export const jiraConfig = z.strictObject({
  url: httpUrlSchema,
  email: z.email().optional().describe('For Jira Cloud, the owner of the API token. Leave it out for Data Center'),
  token: nonEmptyStringSchema.describe('An API token, or a personal access token'),
  project: nonEmptyStringSchema.describe("The project's key"),
  issue_type: nonEmptyStringSchema.default('Task'),
  close_transition: nonEmptyStringSchema.optional().describe('Default: the first that leads to a done status'),
  fields: z
    .record(z.string(), z.json())
    .default({})
    .describe('Further fields that the project requires, as its API takes them'),
});
export type JiraConfig = z.infer<typeof jiraConfig>;
