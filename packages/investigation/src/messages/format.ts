import type { Container, ObjectRef } from '@dod/cluster';
import { classifyClientError } from '@dod/logs';
import { truncateText } from '@dod/observations';
import { HOUR_MS, MINUTE_MS, SECOND_MS, type Text, text } from '@dod/runtime';
import type { Advice } from '../types/index.ts';

/** Puts text on one line, and cuts its end to fit `length`. */
export function truncateEnd(words: string, length: number): string {
  const line = words.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${truncateText(line, length - 1)}…`;
}

/** Cuts the start instead, because Kubernetes wraps errors in context and the reason comes last. */
export function truncateStart(words: string, length: number): string {
  const line = words.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `…${line.slice(1 - length).replace(/^\p{Cs}/u, '')}`;
}

/** The words with which programs give a reason, where it is none of the known errors of clients. */
const REASON =
  /\b(?:because|caused by|reason|denied|forbidden|not (?:found|allowed)|does not exist|missing|must|required|invalid)\b/gi;

/** Shortens an error to `length`. It keeps the start, which says what failed, the end, and the reason wherever that is. */
export function truncateError(words: string, length: number): string {
  const line = truncateEnd(words, Infinity);
  if (line.length <= length) return line;
  const [tail, third] = [Math.floor(length * 0.35), Math.floor(length / 3)];
  const sign = classifyClientError([{ text: line }])?.sign;
  const found = sign ? { index: line.indexOf(sign), 0: sign } : [...line.matchAll(REASON)].at(-1);
  const isCut = found && found.index + found[0].length >= length - tail && found.index <= line.length - tail;
  if (!isCut) return truncateEnd(line, length - tail + 1) + truncateStart(line, tail).slice(1);
  const start = truncateEnd(line, third);
  const rest = line.slice(Math.max(third - 1, found.index - third / 2)).replace(/^\p{Cs}/u, '');
  return start + truncateEnd(rest, length - start.length);
}

export function formatDuration(ms: number): Text {
  const [size, en, zh] =
    ms >= 2 * HOUR_MS
      ? [HOUR_MS, 'hour', '小时']
      : ms >= MINUTE_MS
        ? [MINUTE_MS, 'minute', '分钟']
        : [SECOND_MS, 'second', '秒'];
  const count = Math.max(0, Math.floor(ms / size));
  return text(`${count} ${en}${count === 1 ? '' : 's'}`, `${count} ${zh}`);
}

/** Names a container, as the subject of a sentence. */
export function formatContainerName(name: string, role: Container['role'] | undefined): Text {
  if (role === 'init') return text(`Init container ${name}`, `初始化容器 ${name} `);
  if (role === 'sidecar') return text(`Sidecar ${name}`, `边车容器 ${name} `);
  return text(`Container ${name}`, `容器 ${name} `);
}

/** The first few names, and how many more there are. */
export function formatNamesWithMoreCount(objects: ObjectRef[], max: number): string {
  const names = objects.slice(0, max).map(({ name }) => name);
  return names.join(', ') + (objects.length > max ? ` (+${objects.length - max})` : '');
}

/** An object as kubectl's arguments. */
export const formatKubectlRef = ({ kind, namespace, name }: ObjectRef): string =>
  `${kind.toLowerCase()}/${name}${namespace ? ` -n ${namespace}` : ''}`;

export const formatTruncatedList = (items: string[]): string => truncateEnd([...new Set(items)].join(', '), 100);

/** Advice that comes with the command to describe an object. */
export const adviseWithKubectlDescribe = (action: Text, object: ObjectRef): Advice => ({
  action,
  kubectl: `describe ${formatKubectlRef(object)}`,
});
