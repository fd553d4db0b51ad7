import type { Config, JiraConfig } from '@dod/config';
import { buildBasicAuthHeader, SECOND_MS, sendRequest } from '@dod/runtime';
import * as z from 'zod';
import type { IssueTracker, TrackerIssue } from './issue-tracker.ts';
import { toAtlassianDocument, toWikiMarkup } from './jira-markup.ts';

const TIMEOUT_MS = 10 * SECOND_MS;

const keyed = z.object({ key: z.string().regex(/^[\w-]+$/) });
const status = z.object({ statusCategory: z.object({ key: z.string() }) });
const issueStatus = z.object({ fields: z.object({ status }) });
const issueState = issueStatus.extend({
  transitions: z.array(z.object({ id: z.string(), name: z.string(), to: status })),
});
const serverInfo = z.object({ baseUrl: z.url({ protocol: /^https?$/ }) });
const problems = z.object({
  errorMessages: z.array(z.string()).default([]),
  errors: z.record(z.string(), z.string()).default({}),
});

class JiraError extends Error {
  readonly status: number;

  constructor(status: number, body: unknown) {
    const { errorMessages = [], errors = {} } = problems.safeParse(body).data ?? {};
    const details = [...errorMessages, ...Object.entries(errors).map(([field, reason]) => `${field}: ${reason}`)];
    super(`Jira answered ${status}. ${details.join(' ')}`.trim().slice(0, 500));
    this.status = status;
  }
}

/** Calls Jira's REST API: version 3 on Cloud, which an email marks, and version 2 on Data Center. */
export async function callJira({ url, email, token }: JiraConfig, path: string, body?: object): Promise<unknown> {
  const response = await sendRequest({
    url: `${url.replace(/\/+$/, '')}/rest/api/${email ? 3 : 2}/${path}`,
    headers: { authorization: email && buildBasicAuthHeader(email, token), accept: 'application/json' },
    token,
    json: body,
    timeoutMs: TIMEOUT_MS,
  });
  // Jira Cloud serves an expired token as if there were none, and then hides issues behind a 404.
  if (/AUTHENTICAT\w+_(?:FAILED|DENIED)/.test(String(response.headers['x-seraph-loginreason'])))
    throw new JiraError(401, { errorMessages: ['The token was not accepted. Check jira.token.'] });
  if (!response.ok) throw new JiraError(response.status, response.json());
  return response.json();
}

export function createJiraTracker(config: Config, jira: JiraConfig): IssueTracker {
  const format = jira.email ? toAtlassianDocument : toWikiMarkup;
  let site = jira.url.includes('/ex/jira/') ? undefined : jira.url;
  async function toIssue({ key }: { key: string }): Promise<TrackerIssue> {
    // A scoped token works only at Atlassian's API gateway, which has no pages for people.
    site ??= serverInfo.parse(await callJira(jira, 'serverInfo')).baseUrl;
    return { key, url: `${site.replace(/\/+$/, '')}/browse/${key}` };
  }
  const unlessDeleted = (error: unknown): undefined => {
    if (!(error instanceof JiraError && error.status === 404)) throw error;
  };

  return {
    async create({ team, label, summary, body }) {
      const project = config.teams.find(({ name }) => name === team)?.jira_project ?? jira.project;
      const labels = [...(Array.isArray(jira.fields.labels) ? jira.fields.labels : []), 'dod-agent', label];
      const fields = {
        ...jira.fields,
        project: { key: project },
        issuetype: { name: jira.issue_type },
        summary,
        labels,
        description: format(body),
      };
      return toIssue(keyed.parse(await callJira(jira, 'issue', { fields })));
    },

    async findByLabel(label) {
      const query = new URLSearchParams({ jql: `labels = "${label}"`, fields: 'key', maxResults: '1' });
      const { issues } = z
        .object({ issues: z.array(keyed) })
        .parse(await callJira(jira, `${jira.email ? 'search/jql' : 'search'}?${query.toString()}`));
      return issues[0] && toIssue(issues[0]);
    },

    async isClosed(key) {
      const answer = await callJira(jira, `issue/${key}?fields=status`).catch(unlessDeleted);
      return answer !== undefined && issueStatus.parse(answer).fields.status.statusCategory.key === 'done';
    },

    async comment(key, body) {
      await callJira(jira, `issue/${key}/comment`, { body: format(body) }).catch(unlessDeleted);
    },

    async move(key, to) {
      const answer = await callJira(jira, `issue/${key}?fields=status&expand=transitions`).catch(unlessDeleted);
      if (answer === undefined) return false;
      const { fields, transitions } = issueState.parse(answer);
      const isThere = ({ statusCategory }: z.infer<typeof status>): boolean =>
        (statusCategory.key === 'done') === (to === 'closed');
      if (isThere(fields.status)) return false;

      const named = to === 'closed' ? jira.close_transition?.toLowerCase() : undefined;
      const transition = transitions.find((one) => (named ? one.name.toLowerCase() === named : isThere(one.to)));
      if (!transition)
        throw new Error(
          `No transition of ${key} makes it ${to}. It has: ${transitions.map(({ name }) => name).join(', ')}.`,
        );
      await callJira(jira, `issue/${key}/transitions`, { transition: { id: transition.id } });
      return true;
    },
  };
}
