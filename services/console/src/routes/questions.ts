import {
  answerProgressSchema,
  answerQuestionRequest,
  answerSchema,
  executeTypedCommandRequest,
  multiClusterOptionsSchema,
  type QuestionMode,
  questionSchema,
  redactQuestion,
} from '@dod/events';
import { findTypedCommand } from '@dod/questions';
import { hasChinese, SECOND_MS } from '@dod/runtime';
import { hasRole, type Principal, principalSchema } from '@dod/teams';
import * as z from 'zod';
import { apiErrorBodySchema } from '../http/errors.ts';
import { defineRoute, type RequestContext, type Route } from '../http/route.ts';
import { RESPONSE_FORMATS, streamResponse } from '../stream/stream-response.ts';

/** Longer than the conversation service waits for the service that carries the command out. */
const COMMAND_TIMEOUT_MS = 30 * SECOND_MS;

const delivery = z.object({
  stream: z.boolean().optional().describe('The same as the format sse'),
  format: z.enum(RESPONSE_FORMATS).optional().describe('Default: as the Accept header says, or else json'),
});

const questionBody = questionSchema.extend(delivery.shape);
const questionQuery = questionSchema.omit({ question: true, history: true, subject: true }).extend({
  q: questionSchema.shape.question,
  ...delivery.shape,
  stream: z.stringbool().optional(),
  remediate: z.stringbool().optional(),
});
const onBehalfOf = principalSchema
  .extend({ name: z.string().max(253) })
  .optional()
  .describe('Set by a peer. The question is then not passed on, and has the lower of the two roles');

type QuestionInput = z.infer<typeof questionBody> &
  Partial<z.infer<typeof multiClusterOptionsSchema>> & { onBehalfOf?: Principal | undefined };

/** `q` is the question's name in a URL, and a body may call it that too. */
const withQAlias = <T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> =>
  z.preprocess((body: { q?: unknown }) => ({ question: body.q, ...body }), schema);

function forwardQuestion(
  mode: QuestionMode,
  isFederated: boolean,
  asked: QuestionInput,
  call: RequestContext,
): Promise<undefined> {
  const { stream, format, onBehalfOf: asker, clusters, routing = 'fanout', ...question } = asked;
  const { bus, redact, by } = call;
  const request = {
    ...question,
    ...redactQuestion(question, redact),
    mode,
    by: asker ? { name: `${by.name} for ${asker.name}`, role: hasRole(by, asker.role) ? asker.role : by.role } : by,
    federation: isFederated ? { clusters, routing } : undefined,
    isForwarded: asker !== undefined,
  };
  // A link must not act, and neither must a peer or a question to many clusters.
  const mayAct = call.request.method === 'POST' && !asker && !isFederated;
  const command = mayAct ? findTypedCommand(request.question, request.subject) : undefined;
  return streamResponse(call, format ?? (stream ? 'sse' : undefined), async (to) => {
    if (!command) return bus.askStreamed(answerQuestionRequest, request, to);
    const language = request.language ?? (hasChinese(request.question) ? 'zh-CN' : call.config.language);
    const answer = await bus.ask(
      executeTypedCommandRequest,
      { by, command, subject: request.subject, language },
      COMMAND_TIMEOUT_MS,
    );
    to.onEvent({ type: 'token', text: answer.answer });
    return answer;
  });
}

function defineQuestionRoutes(mode: QuestionMode, isFederated: boolean): Route[] {
  const name = isFederated ? `${mode}Clusters` : mode;
  const what = mode === 'ask' ? 'Answer a question with a full diagnosis' : 'Answer a question quickly';
  const path = `${isFederated ? '/federation' : ''}/${mode}`;
  const declaration = {
    summary: `${what}${isFederated ? ', across clusters' : ''}. As a stream: step and token events, then done or error`,
    role: 'viewer' as const,
    result: answerSchema,
    events: z.union([answerProgressSchema.pick({ text: true }), answerSchema, apiErrorBodySchema]),
  };
  const names = z.string().transform((text) => text.split(',').map((one) => one.trim()));
  const clusters = names.pipe(multiClusterOptionsSchema.shape.clusters.unwrap()).optional();
  const body: z.ZodType<QuestionInput> = isFederated
    ? questionBody.extend(multiClusterOptionsSchema.shape)
    : questionBody.extend({ onBehalfOf });
  const query = isFederated ? questionQuery.extend({ ...multiClusterOptionsSchema.shape, clusters }) : questionQuery;
  return [
    defineRoute('post', path, {
      ...declaration,
      name,
      body: withQAlias(body),
      handle: (input, call) => forwardQuestion(mode, isFederated, input.body, call),
    }),
    defineRoute('get', path, {
      ...declaration,
      name: `${name}ByUrl`,
      query,
      handle: ({ query: { q, ...rest } }, call) =>
        forwardQuestion(mode, isFederated, { ...rest, question: q, history: [] }, call),
    }),
  ];
}

export const questionRoutes = [false, true].flatMap((isFederated) => [
  ...defineQuestionRoutes('ask', isFederated),
  ...defineQuestionRoutes('query', isFederated),
]);
