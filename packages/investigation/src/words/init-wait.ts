import type { InitWait } from '../signs/init-wait.ts';
import { clip, compose, container, duration, type Text, text } from './text.ts';

const LONGEST = 140;

function doing({ line, command }: InitWait): Text {
  const said = clip(line?.message ?? command ?? '', LONGEST);
  if (line) return text(`; its last log line is "${said}"`, `，最后一行日志是“${said}”`);
  return said ? text(`; it runs "${said}"`, `，其命令是“${said}”`) : text('', '');
}

export function unfinished(wait: InitWait): Text {
  const who = container(wait.container, 'init');
  return compose(
    (t) => `${t(who)} has not finished after ${t(duration(wait.ms))}, so the pod cannot start${t(doing(wait))}.`,
    (t) => `${t(who)}运行 ${t(duration(wait.ms))}后仍未结束，Pod 因此无法启动${t(doing(wait))}。`,
  );
}

export const waitsForIt = (name: string): Text =>
  text(`Init container ${name} keeps waiting for it.`, `初始化容器 ${name} 一直在等待它。`);

export const SUPPLY = text(
  'Supply what the init container waits for, or correct its command',
  '提供初始化容器所等待的条件，或修正其命令',
);
