// Shows a run and puts its questions to the person, until it ends or a question gets no answer.
import type { Run } from '@dod/console';
import type { RunAnswer, RunQuestion, RunReport } from '@dod/procedures';
import { messageOf, SECOND } from '@dod/runtime';
import { INTERRUPTED, print, styled, write } from '../../terminal.ts';
import { at, connect, type Options } from '../client.ts';
import { createBoard } from './board.ts';
import { eventsOfRun } from './events.ts';
import { createPrompt, type Prompt } from './prompt.ts';

/** The exit code of a run that still waits for an answer. */
const WAITING = 3;
const LOOK_MS = 2 * SECOND;

export interface FollowOptions extends Options {
  yes?: boolean;
  approveRollback?: boolean;
  ip?: string;
  stopFirst?: boolean;
}

/** `since` is when this command took up a run that it did not make. Earlier events are not shown again. */
export async function follow(
  options: FollowOptions,
  id: string,
  since: Date | undefined,
  prompt: Pick<Prompt, 'ask' | 'close'> = createPrompt(),
): Promise<void> {
  const path = at`/runs/${id}`;
  const getRun = (): Promise<Run> => connect(options).get(path);
  const getReport = (): Promise<RunReport> => connect(options).get(`${path}/report`);
  const board = createBoard(options.json ? process.stderr : process.stdout);
  const warn = (text: string): void => {
    board.say([]);
    write(
      text.split('\n').map((line) => styled('yellow', line)),
      process.stderr,
    );
  };
  let asking: { questionId: number; stop: AbortController } | undefined;
  let isInterrupted = false;
  let mayRollBack = options.approveRollback;
  let queued: string | null = null;

  function interrupt(): void {
    if (isInterrupted) process.exit(INTERRUPTED);
    isInterrupted = true;
    if (asking) return asking.stop.abort();
    warn('Stopping at the next safe point. Ctrl-C again leaves without waiting.');
    (async () => connect(options).post(`${path}/cancel`))().catch((error) => warn(messageOf(error)));
  }

  /** Someone may answer elsewhere, and a run that is queued has no event to say so. */
  async function look(): Promise<void> {
    const asked = asking;
    const { question, reason, status } = await getRun();
    if (asked && question?.id !== asked.questionId) asked.stop.abort();
    if (status === 'running' && reason && reason !== queued) warn(reason);
    queued = reason;
  }

  async function answerTo(question: RunQuestion): Promise<RunAnswer | undefined> {
    const { id: questionId, kind, ip, text } = question;
    board.say([]);
    write(['', ...text.split('\n')], process.stderr);
    if (kind === 'parameters' && options.yes) return { questionId, choice: 'confirm' };
    if (kind === 'rollback' && mayRollBack && ip === options.ip) {
      mayRollBack = false;
      return { questionId, choice: 'rollback', stopFirst: options.stopFirst };
    }
    asking = { questionId, stop: new AbortController() };
    const answer = await prompt.ask(question, asking.stop.signal);
    asking = undefined;
    if (answer || kind !== 'parameters' || since) return answer;
    warn('The parameters were not confirmed. Answer y, or give --yes.');
    return { questionId, choice: 'cancel' };
  }

  /** Says whether the run goes on. */
  async function settle(question: RunQuestion): Promise<boolean> {
    const isOpen = async (): Promise<boolean> => (await getRun()).question?.id === question.id;
    if (!(await isOpen())) return true;
    const answer = isInterrupted ? undefined : await answerTo(question);
    if (!(await isOpen())) warn('That question was answered elsewhere.');
    else if (answer) await connect(options).post(`${path}/confirm`, answer, `Take it up with: dod resume ${id}`);
    else return false;
    return true;
  }

  process.on('SIGINT', interrupt);
  const looking = setInterval(() => void look().catch(() => {}), LOOK_MS);
  try {
    board.say([`Run ${id}`]);
    let hasHosts = false;
    for await (const event of eventsOfRun(options, id, () => warn('The server does not answer. Trying again.'))) {
      if (event.type === 'CONFIRMATION_REQUIRED') {
        if (!(await settle(event.data.question as RunQuestion))) break;
      } else if (!since || new Date(event.created_at) >= since) {
        if (event.ip !== null && !hasHosts) board.load(await getReport());
        hasHosts ||= event.ip !== null;
        board.show(event);
      }
    }
  } finally {
    clearInterval(looking);
    process.off('SIGINT', interrupt);
    prompt.close();
    board.say([]);
  }

  const [report, run] = await Promise.all([getReport(), getRun()]);
  const next = run.question ? `It waits for an answer. Give it with: dod resume ${id}` : `To go on: dod resume ${id}`;
  print(options, { ...report, question: run.question }, () => ['', ...report.text.split('\n')]);
  if (run.status === 'succeeded') return;
  warn(next);
  process.exitCode = isInterrupted ? INTERRUPTED : run.endedAt ? 1 : WAITING;
}
