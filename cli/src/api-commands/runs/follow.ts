// Shows a run's progress and asks for its confirmations, until it ends or one goes unanswered.
import type { Run } from '@dod/console';
import type { ConfirmationAnswer, RunConfirmation, RunReport } from '@dod/procedures';
import { SECOND_MS } from '@dod/runtime';
import { localizeError, type Translated, translate, untranslated } from '../../language.ts';
import { INTERRUPTED_EXIT_CODE, prefixLines, printResult, styleLine, writeLines } from '../../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from '../api-client.ts';
import { type ConfirmationPrompt, createConfirmationPrompt } from './confirmation-prompt.ts';
import { fetchModelNotes } from './model-notes.ts';
import { createRunProgressView } from './progress-view.ts';
import { createRetryingClient } from './retrying-client.ts';
import { streamRunEvents } from './stream-events.ts';

/** The exit code of a run that still waits for an answer. */
const EXIT_WAITING = 3;
const POLL_MS = 2 * SECOND_MS;

export interface FollowRunOptions extends ApiCommandOptions {
  yes?: boolean;
  approveRollback?: boolean;
  ip?: string;
  stopFirst?: boolean;
}

/** `since` is when this command resumed a run that it did not start. Earlier events are not shown again. */
export async function followRun(
  options: FollowRunOptions,
  id: string,
  since: Date | undefined,
  prompt: Pick<ConfirmationPrompt, 'ask' | 'close' | 'interject'> = createConfirmationPrompt(),
): Promise<void> {
  const path = apiPath`/runs/${id}`;
  const view = createRunProgressView(options.json ? process.stderr : process.stdout);
  const warn = (text: Translated): void => {
    view.say([]);
    writeLines(
      prefixLines('', text).map((line) => styleLine('yellow', line)),
      process.stderr,
    );
  };
  const client = createRetryingClient(options, id, () =>
    warn(translate('The server does not answer. Trying again.', '服务器没有响应，正在重试。')),
  );
  const getRun = (): Promise<Run> => client.request((api) => api.get(path));
  const getReport = (): Promise<RunReport> => client.request((api) => api.get(`${path}/report`));
  let asking: { questionId: number; stop: AbortController } | undefined;
  let isInterrupted = false;
  let mayRollBack = options.approveRollback;
  let queued: string | null = null;

  function interrupt(): void {
    if (isInterrupted) process.exit(INTERRUPTED_EXIT_CODE);
    isInterrupted = true;
    if (asking) return asking.stop.abort();
    warn(
      translate(
        'Stopping at the next safe point. Ctrl-C again leaves without waiting.',
        '将在下一个安全点停止。再按一次 Ctrl-C 可直接退出。',
      ),
    );
    (async () => createApiClient(options).post(`${path}/cancel`))().catch((error) => warn(localizeError(error)));
  }

  /** Polls for what no event announces: a confirmation answered elsewhere, or a run that is queued. */
  async function poll(): Promise<void> {
    const asked = asking;
    const { question, reason, status } = await createApiClient(options).get<Run>(path);
    if (asked && question?.id !== asked.questionId) asked.stop.abort();
    if (status === 'running' && reason && reason !== queued) warn(untranslated(reason));
    queued = reason;
  }

  async function getAnswer(question: RunConfirmation): Promise<ConfirmationAnswer | undefined> {
    const { id: questionId, kind, ip, text } = question;
    view.say([]);
    writeLines(['', ...prefixLines('', text)], process.stderr);
    if (kind === 'parameters' && options.yes) return { questionId, choice: 'confirm' };
    if (kind === 'rollback' && mayRollBack && ip === options.ip) {
      mayRollBack = false;
      return { questionId, choice: 'rollback', stopFirst: options.stopFirst };
    }
    asking = { questionId, stop: new AbortController() };
    const answered = new AbortController();
    // The question is asked at once. A model's notes are shown only if they come before the answer.
    if (process.stdin.isTTY && (kind === 'parameters' || kind === 'rollback'))
      void fetchModelNotes(options, path, answered).then((lines) => prompt.interject(question, lines));
    const answer = await prompt.ask(question, asking.stop.signal);
    answered.abort();
    asking = undefined;
    if (answer || kind !== 'parameters' || since) return answer;
    warn(
      translate(
        'The parameters were not confirmed. Answer y, or give --yes.',
        '参数未获确认。请回答 y，或加上 --yes。',
      ),
    );
    return { questionId, choice: 'cancel' };
  }

  /** Gets an answer and sends it. Returns false if there was none, so the run keeps waiting. */
  async function handleConfirmation(question: RunConfirmation): Promise<boolean> {
    const isOpen = (run: Run): boolean => run.question?.id === question.id;
    if (!isOpen(await getRun())) return true;
    const answer = isInterrupted ? undefined : await getAnswer(question);
    let wasSent = false;
    return client.request(async (api) => {
      if (!isOpen(await api.get<Run>(path))) {
        // The server may have stored the answer just before the connection broke.
        if (!wasSent) warn(translate('That question was answered elsewhere.', '该问题已在别处得到回答。'));
        return true;
      }
      if (!answer) return false;
      wasSent = true;
      await api.post(
        `${path}/confirm`,
        answer,
        translate(`Take it up with: dod resume ${id}`, `如要续跑：dod resume ${id}`),
      );
      return true;
    });
  }

  process.on('SIGINT', interrupt);
  const pollTimer = setInterval(() => void poll().catch(() => {}), POLL_MS);
  try {
    view.say([translate(`Run ${id}`, `执行 ${id}`)]);
    let hasHosts = false;
    for await (const event of streamRunEvents(client, id)) {
      if (event.type === 'CONFIRMATION_REQUIRED') {
        if (!(await handleConfirmation(event.data.question as RunConfirmation))) break;
      } else if (!since || new Date(event.created_at) >= since) {
        if (event.ip !== null && !hasHosts) view.load(await getReport());
        hasHosts ||= event.ip !== null;
        view.show(event);
      }
    }
  } finally {
    clearInterval(pollTimer);
    process.off('SIGINT', interrupt);
    prompt.close();
    view.say([]);
  }

  const [report, run] = await Promise.all([getReport(), getRun()]);
  const next = run.question
    ? translate(`It waits for an answer. Give it with: dod resume ${id}`, `它在等待回答。如要回答：dod resume ${id}`)
    : translate(`To go on: dod resume ${id}`, `如要继续：dod resume ${id}`);
  printResult(options, { ...report, question: run.question }, () => ['', ...prefixLines('', report.text)]);
  if (!isInterrupted && run.status !== 'cancelled') writeLines(await fetchModelNotes(options, path));
  if (run.status === 'succeeded') return;
  warn(next);
  process.exitCode = isInterrupted ? INTERRUPTED_EXIT_CODE : run.endedAt ? 1 : EXIT_WAITING;
}
