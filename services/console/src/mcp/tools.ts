// What other agents may do. All of it reads: nothing here approves, acknowledges or changes anything.

import type { Role } from '@dod/config';
import { answerQuestionRequest } from '@dod/events';
import { truncateText } from '@dod/observations';
import { Refusal, SECOND_MS, timeoutSignal, untranslatedText } from '@dod/runtime';
import { searchIncidents } from '@dod/store';
import { extractKeywords, formatIncidentLine } from '@dod/tools';
import * as z from 'zod';
import type { RequestContext } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { incidentQuerySchema, listIncidents, readIncidentDetailSnapshot } from '../routes/incidents.ts';
import { searchKnowledge } from '../routes/knowledge.ts';
import { incidentIdParamsSchema, nameSchema } from '../schemas/common.ts';

/** Within the minute that MCP clients wait by default. */
const DIAGNOSIS_TIMEOUT_MS = 55 * SECOND_MS;
const MODEL_SECONDS = 45;
const MAX_RUNBOOK_LENGTH = 8000;

export interface McpTool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  /** The lowest role that may call it. */
  role: Role;
  input: Input;
  run(args: z.output<Input>, call: RequestContext): Promise<object>;
}

const defineTool = <Input extends z.ZodObject>(declaration: McpTool<Input>): McpTool => declaration;

const pathPart = nameSchema.regex(/^[\w.:-]+$/, 'expected a name, without a slash');

export const MCP_TOOLS = [
  defineTool({
    name: 'list_incidents',
    description: 'Incidents, newest first',
    role: 'viewer',
    input: incidentQuerySchema,
    run: (query, { store, by }) => listIncidents(store, query, by.name),
  }),
  defineTool({
    name: 'get_incident',
    description: 'One incident, with its alerts, diagnosis, plan and history',
    role: 'viewer',
    input: incidentIdParamsSchema,
    run: ({ id }, { store }) => readIncidentDetailSnapshot(store, id),
  }),
  defineTool({
    name: 'diagnose_workload',
    description: 'Investigates a workload or a node now, and gives its root cause with evidence. It changes nothing',
    role: 'viewer',
    input: z.object({
      name: pathPart,
      namespace: pathPart.optional().describe('Needed for all but a node'),
      kind: pathPart.optional().describe('Such as Deployment, Pod or Node. Default: the workload of that name'),
      cluster: nameSchema.optional().describe('Needed where there are several'),
    }),
    async run({ name, namespace, kind, cluster }, { bus, by }) {
      const isNode = /^nodes?$/i.test(kind ?? '');
      if (!isNode && !namespace) throw new Refusal('invalid', refusalMessages.namespaceNeeded);
      const target = (isNode ? ['node', name] : [namespace, kind, name]).filter(Boolean).join('/');
      const { report, answer } = await bus.askStreamed(
        answerQuestionRequest,
        {
          mode: 'ask',
          question: 'What is wrong?',
          cluster,
          target,
          by,
          timeout: MODEL_SECONDS,
          history: [],
          isForwarded: false,
        },
        { signal: timeoutSignal(DIAGNOSIS_TIMEOUT_MS), onEvent() {} },
      );
      if (!report) throw new Refusal('invalid', untranslatedText(answer));
      return { ...report, answer };
    },
  }),
  defineTool({
    name: 'search_knowledge',
    description:
      'Passages of runbooks and wiki pages, and ended incidents, that match words or a question, the best first',
    role: 'viewer',
    input: z.object({
      query: z.string().trim().min(1).max(300),
      team: nameSchema.optional().describe("Searches this team's knowledge spaces"),
      limit: z.int().min(1).max(20).default(5).describe('Of each kind'),
    }),
    async run({ query, team, limit }, call) {
      const { store } = call;
      const runbooks = await searchKnowledge(call, { query, team, limit });
      const words = extractKeywords(query);
      const past =
        words.length > 0 ? await store.query((db) => searchIncidents(db, { words, hasEnded: true, limit })) : [];
      return {
        runbooks: runbooks
          .filter(({ kind }) => kind !== 'incident')
          .map(({ title, section, source, text, score }) => ({
            title,
            section,
            source,
            text: truncateText(text, MAX_RUNBOOK_LENGTH),
            score,
          })),
        incidents: past.map((one) => ({ id: one.id, title: one.title, text: formatIncidentLine(one) })),
      };
    },
  }),
];
