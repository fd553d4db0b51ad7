// Resuming, cancelling and looking at a run that exists.

import { cancelRunRequest, resumeRunRequest } from '@dod/events';
import { buildRunReport, type RunReport } from '@dod/procedures';
import { Refusal, untranslatedText } from '@dod/runtime';
import { readProcedureRun, type Store } from '@dod/store';
import { runMessages } from '../messages/runs.ts';
import type { LocalizedRunReply, RunDialogueContext } from './dialogue-context.ts';
import { explainRunFailure } from './explain-failure.ts';
import { normaliseRunMessage } from './phrase-matching.ts';

const RUN = /(?<![\w-])run-[0-9a-f]{12}(?![\w-])/i;
const IT = '(?: (?:it|(?:the |this |my )?(?:last )?(run|deploy|deployment)))?';
const CONTROL_PATTERNS = {
  resume: new RegExp(`^(?:(?:resume|continue|retry)${IT}|(?:继续|恢复|断点续跑|续跑|重试) ?(部署|执行|运行)?)$`, 'i'),
  cancel: new RegExp(`^(?:(?:cancel|stop|abort)${IT}|(?:取消|停止|中止|终止) ?(部署|执行|运行)?)$`, 'i'),
  show: new RegExp(`^(?:(?:status|progress|show|report)(?: of)?${IT}|(部署)?(?:状态|进度|报告)|)\\??$`, 'i'),
  why: new RegExp(`^(?:(?:why|explain)(?: did)?${IT}(?: fail)?|(部署)?为什么(?:失败)?了?|失败原因)\\??$`, 'i'),
};
type RunControlAction = keyof typeof CONTROL_PATTERNS;

export interface ParsedRunControlCommand {
  /** The message without the run's id. */
  words: string;
  runId: string | undefined;
  action: RunControlAction | undefined;
  /** It says "the deployment", and so can be about nothing else. */
  mentionsRun: boolean;
}

export function parseRunControl(text: string): ParsedRunControlCommand {
  const runId = RUN.exec(text)?.[0].toLowerCase();
  const words = normaliseRunMessage(text.replace(RUN, ' ')).replace(/^(?:please |请|帮我|\/)|,? please$|吧$/gi, '');
  const action = (Object.keys(CONTROL_PATTERNS) as RunControlAction[]).find(
    (one) => (words || runId) && CONTROL_PATTERNS[one].test(words),
  );
  return {
    words,
    runId,
    action,
    mentionsRun: Boolean(action && CONTROL_PATTERNS[action].exec(words)?.slice(1).some(Boolean)),
  };
}

export async function readRunReport(store: Store, runId: string): Promise<RunReport> {
  const stored = await store.query((db) => readProcedureRun(db, runId));
  if (!stored) throw new Refusal('not_found', runMessages.unknownRun(runId));
  return buildRunReport(stored.state);
}

export async function controlRun(
  context: RunDialogueContext,
  action: RunControlAction,
  runId: string,
): Promise<LocalizedRunReply> {
  const { bus, store, by, language } = context;
  const report = await readRunReport(store, runId);
  switch (action) {
    case 'cancel':
      await bus.ask(cancelRunRequest, { runId, by });
      return { lines: [runMessages.cancelling(runId)], runId };
    case 'resume':
      if (report.status === 'succeeded') return { lines: [runMessages.nothingToResume(runId)] };
      await bus.ask(resumeRunRequest, { runId, by });
      return { lines: [runMessages.resuming(runId)], runId };
    case 'show':
      return report.reason === null
        ? { lines: [runMessages.progress(report)], runId }
        : { lines: [untranslatedText(report.text)] };
    case 'why': {
      const { raw, likelyCause, modelGuess } = await explainRunFailure(context, report, language);
      return {
        lines:
          raw.length > 0
            ? [...raw, ...likelyCause, ...modelGuess]
            : [report.reason === null ? runMessages.progress(report) : untranslatedText(report.reason)],
      };
    }
  }
}
