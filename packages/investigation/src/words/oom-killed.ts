import { clip, compose, type Text, text } from './text.ts';

export const RULED_OUT = text('A container being killed for lack of memory', '容器因内存不足被终止');

export const killedAtLimit = (who: Text, limit: string, lowered: { from: string; when: Text } | undefined): Text =>
  compose(
    (t) =>
      `${t(who)} is OOM-killed at its ${limit} memory limit${lowered ? `, lowered from ${lowered.from} in ${t(lowered.when)}` : ''}.`,
    (t) =>
      `${t(who)}因达到 ${limit} 的内存上限被 OOM 终止${lowered ? `，该上限在${t(lowered.when)}中从 ${lowered.from} 调低` : ''}。`,
  );

export const killedByNode = (who: Text, node: string | null | undefined): Text =>
  compose(
    (t) =>
      `${t(who)} is OOM-killed with no memory limit of its own, so ${node ? `node ${node}` : 'its node'} ran out of memory.`,
    (t) => `${t(who)}未设置内存上限却被 OOM 终止，说明${node ? `节点 ${node} ` : '所在节点'}内存耗尽。`,
  );

export const killed = (who: Text): Text =>
  compose(
    (t) => `${t(who)} is OOM-killed.`,
    (t) => `${t(who)}被 OOM 终止。`,
  );

export function exhausted(who: Text, line: string, heap: string | undefined, limit: string | undefined): Text {
  const bounds = [heap, limit && `limits.memory ${limit}`].filter(Boolean).join(', ');
  return compose(
    (t) => `${t(who)} runs out of memory${bounds && ` (${bounds})`}: "${clip(line, 160)}".`,
    (t) => `${t(who)}内存耗尽${bounds && `（${bounds}）`}：“${clip(line, 160)}”。`,
  );
}

export const RAISE_HEAP = text(
  "Raise the program's heap size, and the container's memory limit with it",
  '调大程序的堆内存，并相应提高容器的内存上限',
);

export const raise = (what: string, container: string, memory: string, isRestored: boolean): Text =>
  text(
    `${isRestored ? 'Restore' : 'Raise'} the memory limit of container ${container} in ${what} to ${memory}`,
    `将 ${what} 中容器 ${container} 的内存上限${isRestored ? '恢复为' : '提高到'} ${memory}`,
  );

export const WATCH_FOR_LEAK = text(
  'Watch its memory afterwards: if it keeps growing, a higher limit only delays the next kill',
  '之后请观察内存用量：如果持续增长，提高上限只会推迟下一次终止',
);

export const SET_REQUEST = text(
  'Give the container a memory request and limit that fit what it uses',
  '按实际用量为容器设置内存请求和上限',
);
