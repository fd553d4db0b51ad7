import { clip, clipStart, compose, type Text, text } from './text.ts';

export function fails(who: Text, hook: string | undefined, message: string | undefined): Text {
  const command = clip(hook ?? '', 120);
  const detail = clipStart(/exited with \d+.*/s.exec(message ?? '')?.[0] ?? '', 100);
  return compose(
    (t) =>
      `${t(who)} is killed because its postStart hook${command && ` (${command})`} fails${detail && `: ${detail}`}.`,
    (t) => `${t(who)}因 postStart 钩子${command && `（${command}）`}执行失败而被终止${detail && `：${detail}`}。`,
  );
}

export const hangs = (who: Text, hook: string): Text =>
  compose(
    (t) => `${t(who)} never finishes starting, because its postStart hook (${clip(hook, 120)}) does not return.`,
    (t) => `${t(who)}始终无法完成启动，因为其 postStart 钩子（${clip(hook, 120)}）一直未返回。`,
  );

export const ADVICE = text(
  'Make the postStart hook succeed promptly, or move its work to an init container',
  '让 postStart 钩子尽快成功返回，或将其工作移到初始化容器中',
);
