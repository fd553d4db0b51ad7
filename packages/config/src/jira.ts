import * as z from 'zod';
import { httpUrl, nonEmpty } from './value-schemas.ts';

export const jiraConfig = z.strictObject({
  url: httpUrl,
  email: z.email().optional().describe('For Jira Cloud, the owner of the API token. Leave it out for Data Center'),
  token: nonEmpty.describe('An API token, or a personal access token'),
  project: nonEmpty.describe("The project's key"),
  issue_type: nonEmpty.default('Task'),
  close_transition: nonEmpty.optional().describe('Default: the first that leads to a done status'),
  fields: z
    .record(z.string(), z.json())
    .default({})
    .describe('Further fields that the project requires, as its API takes them'),
});
export type JiraConfig = z.infer<typeof jiraConfig>;
