import { text as readAll } from 'node:stream/consumers';
import type { Answer, PastTurn } from '@dod/events';
import { INTERRUPTED, type Line, print, printable, styled, write } from '../terminal.ts';
import { type Api, connect, type Options } from './client.ts';

export interface AskOptions extends Options {
  quick?: boolean;
  namespace?: string;
  cluster?: string;
  allClusters?: boolean;
  route?: boolean;
  remediate?: boolean;
}

const SOURCES_SHOWN = 8;

/** A report from code names its sources itself. */
function footer({ answeredBy, sources, usage }: Answer): Line[] {
  if (answeredBy === 'code') return [];
  const read = [...new Set(sources.map(({ source }) => source))];
  const more = read.length > SOURCES_SHOWN ? `; and ${read.length - SOURCES_SHOWN} more` : '';
  return [
    styled('faint', `Read: ${read.slice(0, SOURCES_SHOWN).join('; ') || 'nothing'}${more}`),
    styled('faint', `Tokens: ${usage.inputTokens} in, ${usage.outputTokens} out`),
  ];
}

/** Prints an answer as it arrives, or with `--json` once it is whole. Undefined if it was cancelled. */
export async function converse(
  api: Api,
  options: AskOptions,
  asked: { question: string; history: PastTurn[] },
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { quick, namespace, cluster, allClusters, route, remediate, json } = options;
  const path = `${allClusters || route ? '/federation' : ''}/${quick ? 'query' : 'ask'}`;
  const body = { ...asked, namespace, cluster, remediate, routing: route ? 'model' : undefined, stream: true };
  let isMidLine = false;
  let answer: Answer | undefined;
  try {
    for await (const { event, data } of api.events(path, body, signal)) {
      const { text = '' } = data as { text?: string };
      if (event === 'done') answer = data as Answer;
      if (event === 'step' && process.stderr.isTTY && !isMidLine) write([styled('faint', text)], process.stderr);
      if (event !== 'token' || json) continue;
      process.stdout.write(text.split('\n').map(printable).join('\n'));
      isMidLine = !text.endsWith('\n');
    }
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (isMidLine) process.stdout.write('\n');
  }
  if (!answer) throw new Error('The answer broke off before its end. Try again.');
  if (json) print(options, answer, () => []);
  else write(footer(answer), process.stderr);
  return answer;
}

export async function ask(options: AskOptions, words: string[]): Promise<void> {
  const api = connect(options);
  const given = words.join(' ');
  const question = given === '-' ? await readAll(process.stdin) : given;
  const asker = new AbortController();
  process.once('SIGINT', () => asker.abort());
  if (!(await converse(api, options, { question, history: [] }, asker.signal))) process.exitCode = INTERRUPTED;
}
