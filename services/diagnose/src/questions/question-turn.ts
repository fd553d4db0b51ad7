import type { RecordAnswer } from '@dod/answers';
import type { ProgressStream } from '@dod/bus';
import type { Config } from '@dod/config';
import { type Answer, type AnswerProgress, MAX_ANSWER_LENGTH, type QuestionPayload } from '@dod/events';
import type { InvestigationRequest } from '@dod/investigation';
import { truncateText } from '@dod/observations';
import { asksForFix } from '@dod/questions';
import {
  hasChinese,
  type Language,
  MINUTE_MS,
  removeControlCharacters,
  SECOND_MS,
  type Text,
  timeoutSignal,
} from '@dod/runtime';
import * as messages from './messages.ts';

/** One question being answered. The answer is streamed in pieces through `say`, and progress through `step`. */
export interface QuestionTurn extends Omit<QuestionPayload, 'language'> {
  language: Language;
  signal: AbortSignal;
  /** Aborts when a model's time is up. */
  deadline: AbortSignal;
  step(this: void, text: string): void;
  say(this: void, text: string): void;
}

export type OpenedCluster = Omit<InvestigationRequest, 'scope' | 'language'>;

const NO_USAGE: Answer['usage'] = { inputTokens: 0, outputTokens: 0, cost: 0 };

export function truncateAnswer(text: string, language: Language, length = MAX_ANSWER_LENGTH): string {
  const note = `\n${messages.ANSWER_TRUNCATED_MESSAGE[language]}`;
  return text.length <= length ? text : truncateText(text, length - note.length) + note;
}

export function beginQuestionTurn(
  request: QuestionPayload,
  config: Config,
  { signal, onEvent }: ProgressStream<AnswerProgress>,
): QuestionTurn {
  const tell = (type: AnswerProgress['type']) => (given: string) => {
    const text = removeControlCharacters(given);
    if (text) onEvent({ type, text });
  };
  const language = request.language ?? (hasChinese(request.question) ? 'zh-CN' : config.language);
  const limits = [
    config.investigation.timeout,
    request.mode === 'query' ? MINUTE_MS : Infinity,
    (request.timeout ?? Infinity) * SECOND_MS,
  ];
  const deadline = timeoutSignal(Math.ceil(Math.min(...limits)));
  const remediate = request.remediate ?? asksForFix(request.question);
  return { ...request, remediate, language, signal, deadline, step: tell('step'), say: tell('token') };
}

/** Streams a finished answer, a line at a time. */
export function streamAnswer({ say }: QuestionTurn, answer: Answer): Answer {
  for (const line of answer.answer.split(/(?<=\n)/)) say(line);
  return answer;
}

export function buildRuleAnswer(
  { language }: QuestionTurn,
  status: Answer['status'],
  parts: (Text | string)[],
  rest: Partial<Answer> = {},
): Answer {
  const lines = parts.map((part) => (typeof part === 'string' ? part : part[language]));
  const answer = truncateAnswer(removeControlCharacters(lines.join('\n')), language);
  return { answer, status, answeredBy: 'code', sources: [], grounded: true, usage: NO_USAGE, ...rest };
}

export const buildRecordAnswer = (turn: QuestionTurn, { status, lines, subject, report }: RecordAnswer): Answer =>
  buildRuleAnswer(turn, status ?? 'completed', lines, { subject, report, sources: [{ source: 'dod incidents' }] });

export const sumAnswerModelUsage = (all: (Answer['usage'] | undefined)[]): Answer['usage'] =>
  all.reduce<Answer['usage']>(
    (sum, one = NO_USAGE) => ({
      inputTokens: sum.inputTokens + one.inputTokens,
      outputTokens: sum.outputTokens + one.outputTokens,
      cost: sum.cost + one.cost,
    }),
    NO_USAGE,
  );
