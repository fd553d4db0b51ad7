// Records what a log store answered, and replays it.
import type { StoredLogRequest, StoredLogSearcher } from '@dod/investigation';
import type { Redact } from '@dod/observations';
import { errorMessage } from '@dod/runtime';

type Answers = Record<string, Awaited<ReturnType<StoredLogSearcher>> | { error: string }>;

const toKey = ({ namespace, podPrefix, phrase }: StoredLogRequest): string =>
  `${namespace}/${podPrefix} ${phrase ? 'matches' : 'before'}`;

export function recordLogStore(
  store: StoredLogSearcher,
  record: (key: string, value: unknown) => void,
): StoredLogSearcher {
  const answers: Answers = {};
  return async (request, signal) => {
    const keep = (answer: Answers[string]): void =>
      record('storedLogs', Object.assign(answers, { [toKey(request)]: answer }));
    try {
      const answer = await store(request, signal);
      keep(answer);
      return answer;
    } catch (error) {
      keep({ error: errorMessage(error) });
      throw error;
    }
  };
}

export const replayLogStore =
  (answers: Answers, redact: Redact): StoredLogSearcher =>
  async (request) => {
    const answer = answers[toKey(request)];
    if (answer && 'error' in answer) throw new Error(redact(answer.error));
    return answer && { ...answer, lines: answer.lines.map((line) => redact(line)) };
  };
