// Recognises lines that say a process is exiting without giving the reason.
import { classifyClientError } from './client-error-kinds.ts';
import type { LogLine } from './parse-line.ts';

/** The level, and the thread and logger, that a text line begins with. */
const PREAMBLE =
  /^(?:- [\w.]{1,80} - |\d+ (?=\[))?(?:\[[^\]]{0,120}\] *|\([\w -]{1,40}\) +|<[\d.]+> *|(?:FATAL|CRITICAL|SEVERE|ERROR)\b[ :|-]*){1,4}(?:[\w.$]{1,120}(?::\d+)? +[-:|] +)?/;
/** What a build tool, a package manager or a supervisor says when the program under it has failed, and a shell's trace. */
const WRAPPER_EXIT =
  /^(?:\++ |(?:(?:good)?bye|done|再见)\W*$|npm (?:ERR!|error)(?! [Mm]issing script|.{1,80}ENOENT: )|error Command failed|\W*ELIFECYCLE|exit status \d|g?make(?:\[\d+\])?: \*\*\* \[|gunicorn\.errors\.HaltServer|tar: (?:Child returned|Error is not recoverable)|Kernel pid terminated|Crash dump is being|BUILD FAIL(?:ED|URE)|Worker \(pid:\d+\) exited)|Application run failed$/i;
/** A test runner's totals. */
const TOTALS = /^FAIL(?:\t|$)|^(?:=+ |Tests?(?: Suites)?: +)\d+ (?:failed|errors?)\b/;
/** These name a file or a script, and leave what is wrong with it to another line. */
const POINTS_ELSEWHERE =
  /\b(?:check|see|consult) (?:the )?(?:\w+ )?log(?:s| ?files?)? (?:at|in|for)\b|\bcontains errors\b|\b(?:command|script|process) (?:exited|failed) with (?:exit )?(?:status|code) \d+\W*$/i;
const POINTS_TO_HELP =
  /^(?:Learn more: ?)?https?:\S+$|^note: run with |^\(?(?:Use|Run|Try|See|For)\b.{0,200}(?:--help|--trace|for help|more (?:information|details))/i;
/** Advice that follows an error, unless it names a variable that the error may have left out. */
const ADVICE = /^(?:[Pp]lease|[Ss]ee |Make sure|Check|Ensure|Hint|Run |Fix |请)(?!.*[A-Z]_[A-Z])/;
const EXITING =
  /^\W*(?:[a-z]+\W+){0,2}(?:exiting|shutting down|aborting|terminating)(?: now| due to (?:an? |previous )?errors?| with (?:exit )?(?:code|status) \d+)?[.!]*$/i;
/** A message of nothing but these words, such as "startup failed, exiting", gives no reason either. */
const GENERIC_WORDS =
  /\b(?:fatal|critical|errors?|app(?:lication)?|process|server|service|container|worker|master|job|command|reason|start(?:up)?|boot|initiali[sz](?:e|ation)|fail(?:ed|ure)|crashed|abort(?:ed|ing)|exit(?:ed|ing)?|terminat(?:ed|ing)|shutting|down|(?:exit_?)?(?:code|status)[ =]\d+|cannot|could not|unable|continue|unrecoverable|unexpectedly|occurred|encountered|during|giving|up|with|will|now|to|the|an?)\b|致命|错误|应用|程序|服务|进程|任务|启动|初始化|执行|失败|异常|无法|继续|即将|正在|退出|终止/gi;
/** These name the step that failed, and leave the reason to the line before. */
const STEP_WORDS =
  /\b(?:config(?:uration)?|settings|environment|variables?|validation|preflight|checks?|load(?:ing)?|migrations?|invalid|missing|required|see|above|logs?|for|details|previous|due|is|(?:\d+ of )?\d{1,2}|found|problems?)\b|未通过|[共处个项]|问题|配置|校验|检查|加载|迁移/gi;

const STEP_FAILED = /^(?:[a-z]+ ){1,3}failed[.!]?$/i;

const hasOnlyGenericWords = (words: string): boolean => !/[\p{L}\d]/u.test(words.replace(GENERIC_WORDS, ''));

export function isExitNotice({ message }: LogLine): boolean {
  const said = message.replace(PREAMBLE, '');
  return (
    [message, said].some((one) => WRAPPER_EXIT.test(one) || EXITING.test(one)) ||
    [POINTS_TO_HELP, TOTALS].some((words) => words.test(said)) ||
    hasOnlyGenericWords(said)
  );
}

/** Whether the line only sums up an earlier one, like "configuration validation failed" or "please try again". */
export function isFailureSummary(line: LogLine): boolean {
  const said = line.message.replace(PREAMBLE, '');
  if (STEP_FAILED.test(said) && !classifyClientError([line])) return true;
  return ADVICE.test(said) || POINTS_ELSEWHERE.test(said) || hasOnlyGenericWords(said.replace(STEP_WORDS, ''));
}
