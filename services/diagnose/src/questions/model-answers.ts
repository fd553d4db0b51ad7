// A model's answer, and what code adds to it.

import type { Answer } from '@dod/events';
import { truncateEnd } from '@dod/investigation';
import type { ModelAnswer, Question, QuestionResponder } from '@dod/reasoning';
import { removeControlCharacters, type Text } from '@dod/runtime';
import * as messages from './messages.ts';
import { type QuestionTurn, streamAnswer, truncateAnswer } from './question-turn.ts';

const MOST_SOURCES = 100;
const LONGEST_STEP = 200;
/** With the model's own text and the notes, this stays within the longest answer. */
const LONGEST_FROM_CODE = 4500;

type Brief = Pick<Question, 'purpose' | 'known' | 'commands' | 'toolbox'>;

/** Streams the model's answer as it is written. Rejects only when the caller has disconnected. */
export async function streamModelAnswer(
  respond: QuestionResponder,
  turn: QuestionTurn,
  brief: Brief,
): Promise<ModelAnswer> {
  const { question, history, language, deadline } = turn;
  let text = '';
  const response = await respond({
    ...brief,
    question,
    history,
    language,
    signal: AbortSignal.any([turn.signal, deadline]),
    onCall: ({ name, args }) => turn.step(truncateEnd(`${name} ${JSON.stringify(args ?? {})}`, LONGEST_STEP)),
    say(piece) {
      const shown = removeControlCharacters(piece);
      text += shown;
      turn.say(shown);
    },
  });
  turn.signal.throwIfAborted();
  return { ...response, text };
}

export function listModelAnswerWarnings({ failure, cutShort, dropped }: ModelAnswer): Text[] {
  return [
    ...(failure ? [messages.modelFailedMessage(failure.message)] : []),
    ...(cutShort ? [messages.STOPPED_EARLY_MESSAGE] : []),
    ...(dropped > 0 ? [messages.spansLeftOutMessage(dropped)] : []),
  ];
}

/** Builds the answer from the model's response, and appends and streams the notes. */
export function finishModelAnswer(turn: QuestionTurn, response: ModelAnswer, notes: (Text | string)[]): Answer {
  const { text, evidence, read, dropped, usage } = response;
  const lines = notes.map((note) => (typeof note === 'string' ? note : note[turn.language]));
  const ending = removeControlCharacters(`${text && lines.length > 0 ? '\n\n' : ''}${lines.join('\n')}`);
  const unquoted = [...new Set(read)].filter((source) => !evidence.some((one) => one.source === source));
  const answer: Answer = {
    answer: ending,
    status: listModelAnswerWarnings(response).length > 0 ? 'partial' : 'completed',
    answeredBy: 'model',
    sources: [...evidence, ...unquoted.map((source) => ({ source }))].slice(0, MOST_SOURCES),
    grounded: dropped === 0,
    usage,
  };
  return { ...streamAnswer(turn, answer), answer: text + ending };
}

/** Appends the rule-based answer, unless the model's answer is complete and has evidence. */
export function addRuleAnswer(
  turn: QuestionTurn,
  response: ModelAnswer,
  byCode: Answer | undefined,
  missing: string[],
): Answer {
  const { failure, evidence, read, dropped } = response;
  const isProven = !failure && dropped === 0 && evidence.length > 0;
  const fallback = isProven ? undefined : byCode;
  const fromCode = fallback
    ? [messages.RULE_ANSWER_FOLLOWS_MESSAGE, truncateAnswer(fallback.answer, turn.language, LONGEST_FROM_CODE)]
    : [];
  const isUnread = !failure && read.length + evidence.length === 0;
  const notes = [
    ...missing,
    ...listModelAnswerWarnings(response),
    ...(isUnread ? [messages.NOTHING_READ_MESSAGE] : []),
    ...fromCode,
  ];
  const answer = finishModelAnswer(turn, response, notes);
  const isUnanswered = failure && (!fallback || fallback.status === 'unanswered');
  return {
    ...answer,
    status: isUnanswered ? 'unanswered' : missing.length > 0 ? 'partial' : answer.status,
    answeredBy: failure && !response.text ? 'code' : 'model',
    sources: [...answer.sources, ...(fallback?.sources ?? [])],
    ...(byCode?.report && { report: byCode.report }),
  };
}
