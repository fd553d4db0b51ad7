import { clip, compose, type Text, text } from './text.ts';

export const RULED_OUT = text('A command that cannot be started', '启动命令无法执行');

/** Without the layers that the runtime wraps around its error. */
export const innermost = (message: string): string =>
  message
    .replace(/^.*(?:unable to start container process|error during container init): /s, '')
    .replace(/: unknown$/, '');

export const rootCause = (who: Text, reason: string): Text =>
  compose(
    (t) => `${t(who)} cannot be started: ${clip(reason, 180)}.`,
    (t) => `${t(who)}无法启动：${clip(reason, 180)}。`,
  );

export const ADVICE = text(
  "Check the container's command, user and mounts against what its image holds",
  '对照镜像内容，检查容器的启动命令、运行用户和挂载',
);
