import { text as readAll } from 'node:stream/consumers';
import type { Answer, QuestionHistoryTurn } from '@dod/events';
import { toPrintableLine } from '@dod/runtime';
import { translate, untranslated } from '../language.ts';
import { INTERRUPTED_EXIT_CODE, type OutputLine, printResult, styleLine, writeLines } from '../terminal-output.ts';
import { type ApiClient, type ApiCommandOptions, createApiClient } from './api-client.ts';

export interface AskOptions extends ApiCommandOptions {
  quick?: boolean;
  namespace?: string;
  cluster?: string;
  allClusters?: boolean;
  route?: boolean;
  remediate?: boolean;
}

const SOURCES_SHOWN = 8;

/** Lists the sources and token usage of a model's answer. A report from code already names its sources. */
function formatFooter({ answeredBy, sources, usage }: Answer): OutputLine[] {
  if (answeredBy === 'code') return [];
  const sourceNames = [...new Set(sources.map(({ source }) => source))];
  const more =
    sourceNames.length > SOURCES_SHOWN
      ? translate(`; and ${sourceNames.length - SOURCES_SHOWN} more`, `；另有 ${sourceNames.length - SOURCES_SHOWN} 项`)
      : '';
  return [
    styleLine(
      'faint',
      translate(
        `Read: ${sourceNames.slice(0, SOURCES_SHOWN).join('; ') || 'nothing'}${more}`,
        `已读取：${sourceNames.slice(0, SOURCES_SHOWN).join('; ') || '无'}${more}`,
      ),
    ),
    styleLine(
      'faint',
      translate(
        `Tokens: ${usage.inputTokens} in, ${usage.outputTokens} out`,
        `词元：输入 ${usage.inputTokens}，输出 ${usage.outputTokens}`,
      ),
    ),
  ];
}

/** Prints an answer as it arrives, or with `--json` once it is whole. Undefined if it was cancelled. */
export async function printStreamedAnswer(
  api: ApiClient,
  options: AskOptions,
  asked: { question: string; history: QuestionHistoryTurn[] },
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { quick, namespace, cluster, allClusters, route, remediate, json } = options;
  const path = `${allClusters || route ? '/federation' : ''}/${quick ? 'query' : 'ask'}`;
  const body = { ...asked, namespace, cluster, remediate, routing: route ? 'model' : undefined, stream: true };
  let isMidLine = false;
  let answer: Answer | undefined;
  try {
    for await (const { event, data } of api.postForEvents(path, body, signal)) {
      const { text = '' } = data as { text?: string };
      if (event === 'done') answer = data as Answer;
      if (event === 'step' && process.stderr.isTTY && !isMidLine)
        writeLines([styleLine('faint', untranslated(text))], process.stderr);
      if (event !== 'token' || json) continue;
      process.stdout.write(text.split('\n').map(toPrintableLine).join('\n'));
      isMidLine = !text.endsWith('\n');
    }
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (isMidLine) process.stdout.write('\n');
  }
  if (!answer)
    throw new Error(translate('The answer broke off before its end. Try again.', '回答未结束就中断了。请重试。'));
  if (json) printResult(options, answer, () => []);
  else writeLines(formatFooter(answer), process.stderr);
  return answer;
}

export async function askQuestion(options: AskOptions, words: string[]): Promise<void> {
  const api = createApiClient(options);
  const given = words.join(' ');
  const question = given === '-' ? await readAll(process.stdin) : given;
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort());
  if (!(await printStreamedAnswer(api, options, { question, history: [] }, controller.signal)))
    process.exitCode = INTERRUPTED_EXIT_CODE;
}
