// Jira Cloud or Data Center, as far as opening and closing an issue goes, with the checks that each makes.
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

const TRANSITIONS = [
  { id: '11', name: 'Reopen', to: { statusCategory: { key: 'new' } } },
  { id: '31', name: 'Done', to: { statusCategory: { key: 'done' } } },
];

const refusal = (field: string, reason: string) => [400, { errorMessages: [], errors: { [field]: reason } }] as const;

export async function startJira(edition: 'cloud' | 'data-center') {
  const cloud = edition === 'cloud';
  const credentials = cloud ? { email: 'bot@example.com', token: 'jira-token' } : { token: 'jira-token' };
  const authorization = cloud ? `Basic ${btoa('bot@example.com:jira-token')}` : 'Bearer jira-token';
  const issues: { key: string; fields: any; status: string; comments: unknown[] }[] = [];
  const failures = { loseAnswers: false, down: false, tokenExpired: false };
  const isAnonymous = ({ headers }: IncomingMessage) =>
    failures.tokenExpired || headers.authorization !== authorization;

  const isRichText = (value: any) =>
    JSON.stringify(value).length <= 32_767 &&
    (cloud ? value?.type === 'doc' && !JSON.stringify(value).includes('"text":""') : typeof value === 'string');

  function create({ fields }: any): readonly [number, unknown] {
    if (!['OPS', 'SHOP'].includes(fields.project?.key)) return refusal('project', 'valid project is required');
    if (fields.summary.length > 255 || /[\r\n]/.test(fields.summary))
      return refusal('summary', 'must be one short line');
    if (!isRichText(fields.description)) return refusal('description', 'is not in the format of this edition');
    if (fields.labels.some((label: string) => /\s/.test(label))) return refusal('labels', 'may not contain spaces');
    const key = `${fields.project.key}-${issues.length + 1}`;
    issues.push({ key, fields, status: 'new', comments: [] });
    return [failures.loseAnswers ? 504 : 201, { id: String(issues.length), key }];
  }

  function answer(request: IncomingMessage, body: any): readonly [number, unknown] {
    const { pathname, searchParams } = new URL(request.url!, 'http://localhost');
    const [, path = ''] = pathname.split(`/rest/api/${cloud ? 3 : 2}/`);
    const [, key, part] = path.split('/');
    const issue = issues.find((one) => one.key === key);
    if (failures.down) return [503, undefined];
    if (isAnonymous(request)) return [cloud && issue ? 404 : 401, undefined];
    if (path === 'serverInfo') return [200, { baseUrl: 'https://acme.example.com' }];
    if (path === 'issue') return create(body);
    if (path === 'project/OPS') return [200, { key: 'OPS' }];
    if (path === (cloud ? 'search/jql' : 'search')) {
      return [
        200,
        {
          issues: issues.filter(({ fields }) =>
            fields.labels.some((label: string) => searchParams.get('jql') === `labels = "${label}"`),
          ),
        },
      ];
    }
    if (!issue) return [404, { errorMessages: ['Issue does not exist'] }];
    if (part === 'comment')
      return isRichText(body.body) ? [201, { id: issue.comments.push(body.body) }] : refusal('comment', 'is not valid');
    if (part === 'transitions') {
      issue.status = TRANSITIONS.find(({ id }) => id === body.transition.id)!.to.statusCategory.key;
      return [204, undefined];
    }
    return [200, { key, fields: { status: { statusCategory: { key: issue.status } } }, transitions: TRANSITIONS }];
  }

  const server = await testHttpServer((request, response) => {
    void text(request).then((body) => {
      const [status, json] = answer(request, body && JSON.parse(body));
      if (isAnonymous(request)) response.setHeader('x-seraph-loginreason', 'AUTHENTICATED_FAILED');
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    });
  });
  return {
    /** For `jira` in the configuration. */
    config: { url: server.url, project: 'OPS', ...credentials },
    issues,
    failures,
    stop: server.stop,
  };
}
