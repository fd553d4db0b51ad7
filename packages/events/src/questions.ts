// Questions to the assistant, and its answers. The API, the bus and peers share these schemas.

import { callback } from '@dod/channels';
import { report } from '@dod/investigation';
import { LANGUAGES } from '@dod/runtime';
import { principal } from '@dod/teams';
import * as z from 'zod';
import { defineRequest, defineTask, withProgress } from './define.ts';

export const LONGEST_QUESTION = 4000;
export const LONGEST_ANSWER = 16_000;
export const MOST_TURNS = 10;

export const questionModeSchema = z.enum(['ask', 'query']).describe('ask: a full diagnosis. query: a quick answer');
export type Mode = z.infer<typeof questionModeSchema>;

const pastTurn = z.object({
  question: z.string().max(LONGEST_QUESTION),
  answer: z.string().max(LONGEST_ANSWER),
});
export type PastTurn = z.infer<typeof pastTurn>;

const name = z.string().min(1).max(253);

export const posed = z.object({
  question: z
    .string('give the question as text')
    .trim()
    .min(1, 'the question is empty')
    .max(LONGEST_QUESTION, `a question has at most ${LONGEST_QUESTION} characters`),
  cluster: name.optional().describe('Default: the one that the question names, or else the local one'),
  namespace: name.optional().describe('Default: the one that the question names, or else all'),
  target: z.string().min(1).max(600).optional().describe('NAMESPACE/NAME, NAMESPACE/KIND/NAME or node/NAME'),
  team: name.optional().describe("Whose knowledge spaces and tools are used. Default: the namespace's owner"),
  remediate: z
    .boolean()
    .optional()
    .describe('Whether to offer a plan that fixes the fault. Default: when the question asks for one'),
  history: z.array(pastTurn).max(MOST_TURNS).default([]).describe('Earlier turns, the oldest first'),
  timeout: z.coerce
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe("Seconds after which the answer from code is given in place of a model's. It can only shorten the limit"),
  language: z.enum(LANGUAGES).optional().describe('Default: Chinese for a Chinese question, or as configured'),
});

export const federation = z.object({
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
  report: report.optional().describe('Present when a diagnosis was made'),
});

export const answer = singleAnswer.extend({
  clusters: z
    .array(singleAnswer.partial().extend({ name: z.string(), error: z.string().optional() }))
    .optional()
    .describe('Across clusters: the answer of each one that was asked, or why it gave none'),
  unanswered: z.array(z.string()).optional().describe('Across clusters: those that gave no answer'),
  remediation: z
    .object({ incidentId: z.string(), planId: z.string().nullable() })
    .optional()
    .describe('When a fix was asked for: its incident, and the plan that waits for approval'),
});
export type Answer = z.infer<typeof answer>;

export const progress = z.object({
  type: z.enum(['step', 'token']).describe('step: what is being read. token: the next piece of the answer'),
  text: z.string(),
});
export type Progress = z.infer<typeof progress>;

const request = posed.extend({
  mode: questionModeSchema,
  by: principal,
  federation: federation.optional(),
  /** It came from a peer, so it is answered here or not at all. */
  isForwarded: z.boolean().default(false),
});
export type QuestionRequest = z.infer<typeof request>;

export const answerQuestion = withProgress(defineRequest('diagnose', 'question', 1, request, answer), progress);

/** conversation → conversation: a message that takes an investigation. `otherwise` is said too if there is no answer. */
export const chatQuestionPosed = defineTask(
  'work',
  'question',
  1,
  z.object({ callback, request, otherwise: z.array(z.string()) }),
);

const labels = z.record(z.string(), z.string());

export const peerInquiry = z.object({
  cluster: name,
  about: z.object({ kind: name, namespace: name.optional(), name, pod: name.optional() }),
  alerts: z.array(z.object({ labels, annotations: labels, expression: z.string().optional() })).default([]),
});

export const peerInvestigation = z.object({
  report,
  observations: z.record(z.string(), z.string()).describe('The text behind each piece of evidence, by source'),
  condition: z.enum(['healthy', 'abnormal', 'absent', 'unknown']),
  nodes: z.array(z.string()),
});

/** Another dod-agent has an alert about a cluster of this one. */
export const diagnoseForPeer = defineRequest('diagnose', 'for-peer', 1, peerInquiry, peerInvestigation);

/** Redacts a question for the bus. It is cut to length again, since a placeholder can be longer than its secret. */
export function redactedWords(
  { question: text, history }: { question: string; history: PastTurn[] },
  redact: (text: string) => string,
): { question: string; history: PastTurn[] } {
  const cut = (words: string, length: number): string => redact(words).slice(0, length).toWellFormed();
  return {
    question: cut(text, LONGEST_QUESTION),
    history: history.map((turn) => ({
      question: cut(turn.question, LONGEST_QUESTION),
      answer: cut(turn.answer, LONGEST_ANSWER),
    })),
  };
}
