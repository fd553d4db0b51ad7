// The conversation outlives its page, so that a person can look at an incident while an answer is written.
import { createParser } from 'eventsource-parser';
import { useSyncExternalStore } from 'react';
import type { Answer, Problem } from '#wire';
import { send } from '../api/client.ts';
import { ask } from '../words/ask.ts';

/** The API's limits. */
export const LONGEST_QUESTION = 4000;
const LONGEST_ANSWER = 16_000;
/** Few enough that the longest turns in Chinese still fit in a request. */
const REMEMBERED_TURNS = 4;

export interface Turn {
  question: string;
  steps: string[];
  text: string;
  answer?: Answer;
  error?: string;
}

let turns: Turn[] = [];
let asking: AbortController | undefined;
const listeners = new Set<() => void>();

function setTurns(next: Turn[]): void {
  turns = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useTurns = (): Turn[] => useSyncExternalStore(subscribe, () => turns);
export const isAnswering = ({ answer, error }: Turn): boolean => !answer && !error;
export const stop = (): void => asking?.abort();
export const forget = (): void => setTurns([]);

function advanced(turn: Turn, event: string | undefined, data: Answer & Problem & { text: string }): Turn {
  if (event === 'step') return { ...turn, steps: [...turn.steps, data.text] };
  if (event === 'token') return { ...turn, text: turn.text + data.text };
  return event === 'done' ? { ...turn, text: data.answer, answer: data } : { ...turn, error: data.error };
}

export async function pose(path: string, question: string): Promise<void> {
  const before = turns;
  const history = before
    .filter(({ answer }) => answer)
    .slice(-REMEMBERED_TURNS)
    .map((past) => ({ question: past.question, answer: past.text.slice(0, LONGEST_ANSWER).toWellFormed() }));
  let turn: Turn = { question, steps: [], text: '' };
  function show(next: Turn): void {
    turn = next;
    setTurns([...before, turn]);
  }
  show(turn);

  asking = new AbortController();
  const { signal } = asking;
  const parser = createParser({ onEvent: ({ event, data }) => show(advanced(turn, event, JSON.parse(data))) });
  try {
    const { body } = await send('POST', path, { question, history, stream: true }, signal);
    const sink = new WritableStream<string>({ write: (chunk) => parser.feed(chunk) });
    await body
      ?.pipeThrough(new TextDecoderStream())
      .pipeTo(sink)
      .catch(() => {});
    if (isAnswering(turn)) throw new Error(ask.cut);
  } catch (error) {
    show({ ...turn, error: signal.aborted ? ask.stopped : (error as Error).message });
  }
}
