// What a person types to answer a run's question. Only a whole line that names a choice is an answer.
import type { Choice, RunAnswer, RunQuestion } from './shapes.ts';

const YES =
  /^(?:y|yes|yes please|confirm(?:ed)?|approve|go ahead|proceed|是的?|确认|确定|同意|批准|确认执行|确认部署)$/;
const NO = /^(?:n|no|reject|否|不|不要|取消|拒绝)$/;
const STOP_FIRST = /^(?:(?:roll ?back,? )?stop[- ]first|先停止?再?回滚)$/;
const NO_STOP = /^(?:(?:roll ?back,? )?no[- ]stop|不停止?直接回滚)$/;
const NAMES: Record<Choice, RegExp> = {
  confirm: /^(?:confirm|确认)$/,
  cancel: /^(?:cancel|取消)$/,
  retry: /^(?:retry|try again|重试)$/,
  done: /^(?:done|已完成)$/,
  rollback: /^(?:(?:yes,? |confirm )?roll ?back|roll it back|(?:确认|同意)?回滚)$/,
  skip: /^(?:skip|don'?t roll ?back|跳过|不要?回滚)$/,
  continue: /^(?:continue|go on|继续)$/,
  stop: /^(?:stop|停止)$/,
  keep: /^(?:keep|保留)$/,
  restart: /^(?:restart|重新开始)$/,
};

const wordIn = (line: string): string =>
  line
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[.。!]$/, '');

/** That question asks which of two ways to go ahead, so a bare yes would be a guess. */
export const takesYes = ({ kind }: RunQuestion): boolean => kind !== 'changed_parameters';

/** Whether it would answer some question. */
export function isAnswerWord(line: string): boolean {
  return [YES, NO, STOP_FIRST, NO_STOP, ...Object.values(NAMES)].some((pattern) => pattern.test(wordIn(line)));
}

export function answerIn(line: string, question: RunQuestion): RunAnswer | undefined {
  const { id: questionId, kind, choices } = question;
  const word = wordIn(line);
  if (kind === 'rollback' && (STOP_FIRST.test(word) || NO_STOP.test(word)))
    return { questionId, choice: 'rollback', stopFirst: STOP_FIRST.test(word) };
  const implied = NO.test(word) ? choices.at(-1) : YES.test(word) && takesYes(question) ? choices[0] : undefined;
  const choice = implied ?? choices.find((one) => NAMES[one].test(word));
  return choice && { questionId, choice };
}
