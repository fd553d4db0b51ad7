import { clip, clipStart, compose, type Text, text } from './text.ts';

const LINE_START = 170;
const LINE_END = 60;

/** A long line loses its middle, since wrapped errors put the reason last. */
function shortened(line: string): string {
  const whole = clip(line, Infinity);
  if (whole.length <= LINE_START + LINE_END) return whole;
  return clip(whole, LINE_START) + clipStart(whole, LINE_END).slice(1);
}

export const RULED_OUT = text('A program that crashes or exits by itself', '程序自行崩溃或退出');

function lastWords(line: string | undefined): Text {
  if (line === undefined) return text('', '');
  return text(`; its log ends with "${shortened(line)}"`, `，日志的结尾是“${shortened(line)}”`);
}

export function crashes(who: Text, code: number | undefined, line: string | undefined, isFatal: boolean): Text {
  const how =
    code === undefined
      ? text('keeps crashing', '反复崩溃')
      : text(`crashes with exit code ${code}`, `崩溃，退出码为 ${code}`);
  const said = shortened(line ?? '');
  const why = isFatal ? text(`: "${said}"`, `：“${said}”`) : lastWords(line);
  return compose(
    (t) => `${t(who)} ${t(how)}${t(why)}.`,
    (t) => `${t(who)}${t(how)}${t(why)}。`,
  );
}

export const exitsCleanly = (who: Text, line: string | undefined): Text =>
  compose(
    (t) =>
      `${t(who)} exits with code 0 instead of staying up, so it is restarted again and again${t(lastWords(line))}.`,
    (t) => `${t(who)}没有持续运行，而是以退出码 0 结束，因此被反复重启${t(lastWords(line))}。`,
  );

export const killed = (who: Text, signal: string, code: number | undefined): Text =>
  compose(
    (t) => `${t(who)} is ended by ${signal} (exit code ${code}), which the runtime does not put down to memory.`,
    (t) => `${t(who)}被 ${signal} 终止（退出码 ${code}），容器运行时未将其归因于内存不足。`,
  );

export const READ_LOG = text(
  'Read the log of the run that crashed, and fix what it reports',
  '查看崩溃那次运行的日志，并修复其中报告的问题',
);
export const FIND_SENDER = text(
  "Find what sends the signal, in the container's log and the node's kernel log",
  '查看容器日志和节点内核日志，找出信号的来源',
);
export const KEEP_RUNNING = text(
  'Make the command stay in the foreground, or run it as a Job if it is meant to finish',
  '让命令保持在前台运行；如果它本应结束，请改用 Job',
);
