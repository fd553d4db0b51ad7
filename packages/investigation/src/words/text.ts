import type { Container } from '@dod/cluster';
import { startOf } from '@dod/observations';
import type { Language } from '@dod/runtime';
import { HOUR, MINUTE, SECOND } from '@dod/runtime';

export type { Language };

/** The same thing said in every language. Analyzers pass these about, and only the report picks one. */
export type Text = Record<Language, string>;

export const text = (en: string, zh: string): Text => ({ en, 'zh-CN': zh });

/** Words that read the same in any language, such as a message from Kubernetes. */
export const verbatim = (words: string): Text => text(words, words);

/** Builds a text from others: `compose((t) => `${t(who)} ends`, (t) => `${t(who)}结束`)`. */
export function compose(en: (t: (part: Text) => string) => string, zh: (t: (part: Text) => string) => string): Text {
  return text(
    en((part) => part.en),
    zh((part) => part['zh-CN']),
  );
}

export function join(parts: (Text | false | undefined)[], separator: Text): Text {
  const present = parts.filter((part) => typeof part === 'object');
  const joined = (t: (part: Text) => string): string => present.map(t).join(t(separator));
  return compose(joined, joined);
}

export const sentences = (...parts: (Text | false | undefined)[]): Text => join(parts, text(' ', ''));

/** On one line, and no longer than `length`. */
export function clip(words: string, length: number): string {
  const line = words.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `${startOf(line, length - 1)}…`;
}

/** Kubernetes wraps an error in layers of context, so what matters is at the end. */
export function clipStart(words: string, length: number): string {
  const line = words.replace(/\s+/g, ' ').trim();
  return line.length <= length ? line : `…${line.slice(1 - length).replace(/^\p{Cs}/u, '')}`;
}

export function duration(ms: number): Text {
  const [size, en, zh] =
    ms >= 2 * HOUR ? [HOUR, 'hour', '小时'] : ms >= MINUTE ? [MINUTE, 'minute', '分钟'] : [SECOND, 'second', '秒'];
  const count = Math.max(0, Math.floor(ms / size));
  return text(`${count} ${en}${count === 1 ? '' : 's'}`, `${count} ${zh}`);
}

/** The subject of a sentence. */
export function container(name: string, role: Container['role'] | undefined): Text {
  if (role === 'init') return text(`Init container ${name}`, `初始化容器 ${name} `);
  if (role === 'sidecar') return text(`Sidecar ${name}`, `边车容器 ${name} `);
  return text(`Container ${name}`, `容器 ${name} `);
}

/** The first few names, and how many more there are. */
export const someOf = (names: string[], most: number): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` (+${names.length - most})` : '');
