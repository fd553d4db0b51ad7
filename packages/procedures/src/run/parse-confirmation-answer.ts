// Parses what a person types to answer a confirmation. Only a whole line that names a choice is an answer.
import { parseRollbackReply } from '../pam-deploy-options.ts';
import type { ConfirmationAnswer, ConfirmationChoice, RunConfirmation } from './schemas.ts';

const YES =
  /^(?:y|yes|yes please|confirm(?:ed)?|approve|go ahead|proceed|是的?|确认|确定|同意|批准|确认执行|确认部署)$/;
const NO = /^(?:n|no|reject|否|不|不要|取消|拒绝)$/;
const CHOICE_PATTERNS: Record<ConfirmationChoice, RegExp> = {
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

const normalizeReply = (line: string): string =>
  line
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/[.。!]$/, '');

/** A confirmation of changed parameters offers two ways to go ahead, so a plain yes would be ambiguous. */
export const acceptsPlainYes = ({ kind }: RunConfirmation): boolean => kind !== 'changed_parameters';

/** Whether the line would answer a confirmation of any kind. */
export function isConfirmationAnswer(line: string): boolean {
  const reply = normalizeReply(line);
  return (
    [YES, NO, ...Object.values(CHOICE_PATTERNS)].some((pattern) => pattern.test(reply)) ||
    Boolean(parseRollbackReply(reply))
  );
}

export function parseConfirmationAnswer(line: string, question: RunConfirmation): ConfirmationAnswer | undefined {
  const { id: questionId, kind, choices } = question;
  const reply = normalizeReply(line);
  const options = kind === 'rollback' && parseRollbackReply(reply);
  if (options) return { questionId, choice: 'rollback', ...options };
  const implied = NO.test(reply)
    ? choices.at(-1)
    : YES.test(reply) && acceptsPlainYes(question)
      ? choices[0]
      : undefined;
  const choice = implied ?? choices.find((one) => CHOICE_PATTERNS[one].test(reply));
  return choice && { questionId, choice };
}
