// The conversation outlives its page, so that a person can look at an incident while an answer is written.
import { createParser } from 'eventsource-parser';
import { useSyncExternalStore } from 'react';
import type { Answer, ApiErrorBody } from '#api-types';
import { sendRequest } from '../api/client.ts';
import { askLabels } from '../messages/index.ts';

/** The API's limits. */
export const MAX_QUESTION_LENGTH = 4000;
const MAX_ANSWER_LENGTH = 16_000;
/** Few enough that the longest turns in Chinese still fit in a request. */
const REMEMBERED_TURNS = 4;

export interface ConversationTurn {
  question: string;
  steps: string[];
  text: string;
  answer?: Answer;
  error?: string;
}

let turns: ConversationTurn[] = [];
let asking: AbortController | undefined;
const listeners = new Set<() => void>();

function setTurns(next: ConversationTurn[]): void {
  turns = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useConversation = (): ConversationTurn[] => useSyncExternalStore(subscribe, () => turns);
export const isAnswering = ({ answer, error }: ConversationTurn): boolean => !answer && !error;
export const stopAnswer = (): void => asking?.abort();
export const clearConversation = (): void => setTurns([]);

function applyEvent(
  turn: ConversationTurn,
  event: string | undefined,
  data: Answer & ApiErrorBody & { text: string },
): ConversationTurn {
  if (event === 'step') return { ...turn, steps: [...turn.steps, data.text] };
  if (event === 'token') return { ...turn, text: turn.text + data.text };
  return event === 'done' ? { ...turn, text: data.answer, answer: data } : { ...turn, error: data.error };
}

export async function askQuestion(path: string, question: string): Promise<void> {
  const before = turns;
  const history = before
    .filter(({ answer }) => answer)
    .slice(-REMEMBERED_TURNS)
    .map((past) => ({ question: past.question, answer: past.text.slice(0, MAX_ANSWER_LENGTH).toWellFormed() }));
  const subject = before.findLast(({ answer }) => answer)?.answer?.subject;
  let turn: ConversationTurn = { question, steps: [], text: '' };
  function show(next: ConversationTurn): void {
    turn = next;
    setTurns([...before, turn]);
  }
  show(turn);

  asking = new AbortController();
  const { signal } = asking;
  const parser = createParser({ onEvent: ({ event, data }) => show(applyEvent(turn, event, JSON.parse(data))) });
  try {
    const { body } = await sendRequest('POST', path, { question, history, subject, stream: true }, signal);
    const sink = new WritableStream<string>({ write: (chunk) => parser.feed(chunk) });
    await body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .catch(() => {});
    if (isAnswering(turn)) throw new Error(askLabels.cut);
  } catch (error) {
    show({ ...turn, error: signal.aborted ? askLabels.stopped : (error as Error).message });
  }
}
