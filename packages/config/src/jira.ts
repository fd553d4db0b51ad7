import * as z from 'zod';
import { httpUrl } from './value-schemas.ts';

const name = z.string().min(1);

export const jiraConfig = z.strictObject({
  url: httpUrl,
  email: z.email().optional().describe('For Jira Cloud, the owner of the API token. Leave it out for Data Center'),
  token: name.describe('An API token, or a personal access token'),
  project: name.describe("The project's key"),
  issue_type: name.default('Task'),
  close_transition: name.optional().describe('Default: the first that leads to a done status'),
  fields: z
    .record(z.string(), z.json())
    .default({})
    .describe('Further fields that the project requires, as its API takes them'),
});
export type JiraConfig = z.infer<typeof jiraConfig>;
