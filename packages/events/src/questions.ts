// Questions to the assistant, and its answers. The API, the bus and peers share these schemas.

import { chatCallbackSchema } from '@dod/channels';
import { FINDING_SEVERITIES, reportSchema } from '@dod/investigation';
import { incidentCommandSchema, subjectSchema } from '@dod/questions';
import { LANGUAGES } from '@dod/runtime';
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineRequest, defineTask, toStreamingRequest } from './define-bus-messages.ts';

export const MAX_QUESTION_LENGTH = 4000;
export const MAX_ANSWER_LENGTH = 16_000;
export const MAX_HISTORY_TURNS = 10;

export const questionModeSchema = z.enum(['ask', 'query']).describe('ask: a full diagnosis. query: a quick answer');
export type QuestionMode = z.infer<typeof questionModeSchema>;

const pastTurn = z.object({
  question: z.string().max(MAX_QUESTION_LENGTH),
  answer: z.string().max(MAX_ANSWER_LENGTH),
});
export type QuestionHistoryTurn = z.infer<typeof pastTurn>;

const name = z.string().min(1).max(253);

export const questionSchema = z.object({
  question: z
    .string('give the question as text')
    .trim()
    .min(1, 'the question is empty')
    .max(MAX_QUESTION_LENGTH, `a question has at most ${MAX_QUESTION_LENGTH} characters`),
  cluster: name.optional().describe('Default: the one that the question names, or else the local one'),
  namespace: name.optional().describe('Default: the one that the question names, or else all'),
  target: z.string().min(1).max(600).optional().describe('NAMESPACE/NAME, NAMESPACE/KIND/NAME or node/NAME'),
  team: name.optional().describe("Whose knowledge spaces and tools are used. Default: the namespace's owner"),
  remediate: z
    .boolean()
    .optional()
    .describe('Whether to offer a plan that fixes the fault. Default: when the question asks for one'),
  history: z.array(pastTurn).max(MAX_HISTORY_TURNS).default([]).describe('Earlier turns, the oldest first'),
  subject: subjectSchema.optional().describe('From the previous answer. Default: what `history` was about'),
  timeout: z.coerce
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe("Seconds after which the answer from code is given in place of a model's. It can only shorten the limit"),
  language: z.enum(LANGUAGES).optional().describe('Default: Chinese for a Chinese question, or as configured'),
});

export const multiClusterOptionsSchema = z.object({
  clusters: z.array(name).min(1).max(100).optional().describe('Default: all'),
  routing: z
    .enum(['fanout', 'model'])
    .default('fanout')
    .describe('fanout: ask every cluster at once. model: a model chooses whom to ask, and sums up'),
});

const tokens = z.number().min(0);
const singleAnswer = z.object({
  answer: z.string(),
  status: z.enum(['completed', 'partial', 'unanswered']),
  answeredBy: z.enum(['code', 'model']),
  sources: z
    .array(z.object({ source: z.string(), quote: z.string().optional(), cluster: z.string().optional() }))
    .describe('What was read, with the lines that the answer quotes'),
  grounded: z.boolean().describe('False when the model quoted something that was not read'),
  usage: z.object({ inputTokens: tokens, outputTokens: tokens, cost: z.number().min(0) }),
  report: reportSchema.optional().describe('Present when a diagnosis was made'),
});

export const answerSchema = singleAnswer.extend({
  subject: subjectSchema.optional().describe('What the conversation is now about. Send it with the next question'),
  clusters: z
    .array(
      singleAnswer.partial().extend({
        name: z.string(),
        error: z.string().optional(),
        summary: z.string().optional().describe("Its report's summary, when a diagnosis was made"),
        severity: z.enum(FINDING_SEVERITIES).optional().describe('That of its worst finding'),
      }),
    )
    .optional()
    .describe('Across clusters: the answer of each one that was asked, or why it gave none'),
  unanswered: z.array(z.string()).optional().describe('Across clusters: those that gave no answer'),
  remediation: z
    .object({ incidentId: z.string(), planId: z.string().nullable() })
    .optional()
    .describe('When a fix was asked for: its incident, and the plan that waits for approval'),
});
export type Answer = z.infer<typeof answerSchema>;

export const answerProgressSchema = z.object({
  type: z.enum(['step', 'token']).describe('step: what is being read. token: the next piece of the answer'),
  text: z.string(),
});
export type AnswerProgress = z.infer<typeof answerProgressSchema>;

const request = questionSchema.extend({
  mode: questionModeSchema,
  by: principalSchema,
  federation: multiClusterOptionsSchema.optional(),
  /** It came from a peer, so it is answered here or not at all. */
  isForwarded: z.boolean().default(false),
});
export type QuestionPayload = z.infer<typeof request>;

export const answerQuestionRequest = toStreamingRequest(
  defineRequest('diagnose', 'question', 1, request, answerSchema),
  answerProgressSchema,
);

/** conversation → conversation: a message that takes an investigation. */
export const answerChatQuestionTask = defineTask(
  'work',
  'question',
  1,
  z.object({ callback: chatCallbackSchema, request }),
);

const typedCommand = z.object({
  by: principalSchema,
  command: incidentCommandSchema,
  subject: subjectSchema.optional(),
  language: z.enum(LANGUAGES),
});
export type TypedCommandPayload = z.infer<typeof typedCommand>;

/** console → conversation: a question that is a plain command, such as `escalate INC-2`. */
export const executeTypedCommandRequest = defineRequest('conversation', 'command', 1, typedCommand, answerSchema);

const labels = z.record(z.string(), z.string());

export const peerDiagnosisRequestSchema = z.object({
  cluster: name,
  about: z.object({ kind: name, namespace: name.optional(), name, pod: name.optional() }),
  alerts: z
    .array(
      z.object({
        labels,
        annotations: labels,
        expression: z.string().optional(),
        generatorURL: z.string().optional(),
        startsAt: z.string().optional(),
        isRelated: z.boolean().optional(),
      }),
    )
    .default([]),
});

export const peerDiagnosisSchema = z.object({
  report: reportSchema,
  observations: z.record(z.string(), z.string()).describe('The text behind each piece of evidence, by source'),
  condition: z.enum(['healthy', 'abnormal', 'absent', 'unknown']),
  nodes: z.array(z.string()),
});

/** Another dod-agent has an alert about a cluster of this one. */
export const diagnoseForPeerRequest = defineRequest(
  'diagnose',
  'for-peer',
  1,
  peerDiagnosisRequestSchema,
  peerDiagnosisSchema,
);

/** Redacts a question for the bus. It is cut to length again, since a placeholder can be longer than its secret. */
export function redactQuestion(
  { question: text, history }: { question: string; history: QuestionHistoryTurn[] },
  redact: (text: string) => string,
): { question: string; history: QuestionHistoryTurn[] } {
  const cut = (words: string, length: number): string => redact(words).slice(0, length).toWellFormed();
  return {
    question: cut(text, MAX_QUESTION_LENGTH),
    history: history.map((turn) => ({
      question: cut(turn.question, MAX_QUESTION_LENGTH),
      answer: cut(turn.answer, MAX_ANSWER_LENGTH),
    })),
  };
}
