import { answer, answerQuestion, federation, type Mode, posed, progress, redactedWords } from '@dod/events';
import { hasRole, type Principal, principal } from '@dod/teams';
import * as z from 'zod';
import { problem } from '../http/errors.ts';
import { type Call, type Route, route } from '../http/route.ts';
import { FORMATS, respond } from '../stream/answer.ts';

const delivery = z.object({
  stream: z.boolean().optional().describe('The same as the format sse'),
  format: z.enum(FORMATS).optional().describe('Default: as the Accept header says, or else json'),
});

const inBody = posed.extend(delivery.shape);
const inQuery = posed.omit({ question: true, history: true }).extend({
  q: posed.shape.question,
  ...delivery.shape,
  stream: z.stringbool().optional(),
  remediate: z.stringbool().optional(),
});
const onBehalfOf = principal
  .extend({ name: z.string().max(253) })
  .optional()
  .describe('Set by a peer. The question is then not passed on, and has the lower of the two roles');

type Asked = z.infer<typeof inBody> & Partial<z.infer<typeof federation>> & { onBehalfOf?: Principal | undefined };

/** `q` is the question's name in a URL, and a body may call it that too. */
const orQ = <T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> =>
  z.preprocess((body: { q?: unknown }) => ({ question: body.q, ...body }), schema);

function pose(mode: Mode, isFederated: boolean, asked: Asked, call: Call): Promise<undefined> {
  const { stream, format, onBehalfOf: asker, clusters, routing = 'fanout', ...question } = asked;
  const { bus, redact, by } = call;
  const request = {
    ...question,
    ...redactedWords(question, redact),
    mode,
    by: asker ? { name: `${by.name} for ${asker.name}`, role: hasRole(by, asker.role) ? asker.role : by.role } : by,
    federation: isFederated ? { clusters, routing } : undefined,
    isForwarded: asker !== undefined,
  };
  return respond(call, format ?? (stream ? 'sse' : undefined), (to) => bus.askStreamed(answerQuestion, request, to));
}

function routesOf(mode: Mode, isFederated: boolean): Route[] {
  const name = isFederated ? `${mode}Clusters` : mode;
  const what = mode === 'ask' ? 'Answer a question with a full diagnosis' : 'Answer a question quickly';
  const declaration = {
    path: `${isFederated ? '/federation' : ''}/${mode}`,
    summary: `${what}${isFederated ? ', across clusters' : ''}. As a stream: step and token events, then done or error`,
    role: 'viewer' as const,
    result: answer,
    events: z.union([progress.pick({ text: true }), answer, problem]),
  };
  const names = z.string().transform((text) => text.split(',').map((one) => one.trim()));
  const clusters = names.pipe(federation.shape.clusters.unwrap()).optional();
  const body: z.ZodType<Asked> = isFederated ? inBody.extend(federation.shape) : inBody.extend({ onBehalfOf });
  const query = isFederated ? inQuery.extend({ ...federation.shape, clusters }) : inQuery;
  return [
    route({ ...declaration, method: 'post', name, body: orQ(body) }, (input, call) =>
      pose(mode, isFederated, input.body, call),
    ),
    route({ ...declaration, method: 'get', name: `${name}ByUrl`, query }, ({ query: { q, ...rest } }, call) =>
      pose(mode, isFederated, { ...rest, question: q, history: [] }, call),
    ),
  ];
}

export const questionRoutes = [false, true].flatMap((isFederated) => [
  ...routesOf('ask', isFederated),
  ...routesOf('query', isFederated),
]);
