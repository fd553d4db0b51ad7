// Records what a log store answered, and replays it.
import type { LogStore, StoredLogRequest } from '@dod/investigation';
import type { Redact } from '@dod/observations';

type Answers = Record<string, Awaited<ReturnType<LogStore>>>;

const toKey = ({ namespace, podPrefix, phrase }: StoredLogRequest): string =>
  `${namespace}/${podPrefix} ${phrase ? 'matches' : 'before'}`;

export function recordLogStore(store: LogStore, record: (key: string, value: unknown) => void): LogStore {
  const answers: Answers = {};
  return async (request, signal) => {
    const answer = await store(request, signal);
    record('storedLogs', Object.assign(answers, { [toKey(request)]: answer }));
    return answer;
  };
}

export const replayLogStore =
  (answers: Answers, redact: Redact): LogStore =>
  async (request) => {
    const answer = answers[toKey(request)];
    return answer && { ...answer, lines: answer.lines.map((line) => redact(line)) };
  };
