// Parses what a person types to answer a confirmation. Only a whole line that names a choice is an answer.
import { parseRollbackReply } from '../pam.ts';
import type { Choice, RunAnswer, RunQuestion } from './shapes.ts';

const YES =
  /^(?:y|yes|yes please|confirm(?:ed)?|approve|go ahead|proceed|是的?|确认|确定|同意|批准|确认执行|确认部署)$/;
const NO = /^(?:n|no|reject|否|不|不要|取消|拒绝)$/;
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

/** A confirmation of changed parameters offers two ways to go ahead, so a plain yes would be ambiguous. */
export const takesYes = ({ kind }: RunQuestion): boolean => kind !== 'changed_parameters';

/** Whether the line would answer a confirmation of any kind. */
export function isAnswerWord(line: string): boolean {
  const word = wordIn(line);
  return [YES, NO, ...Object.values(NAMES)].some((pattern) => pattern.test(word)) || Boolean(parseRollbackReply(word));
}

export function answerIn(line: string, question: RunQuestion): RunAnswer | undefined {
  const { id: questionId, kind, choices } = question;
  const word = wordIn(line);
  const options = kind === 'rollback' && parseRollbackReply(word);
  if (options) return { questionId, choice: 'rollback', ...options };
  const implied = NO.test(word) ? choices.at(-1) : YES.test(word) && takesYes(question) ? choices[0] : undefined;
  const choice = implied ?? choices.find((one) => NAMES[one].test(word));
  return choice && { questionId, choice };
}
