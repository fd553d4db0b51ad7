import type { Container } from '@dod/cluster';

const HEAP = /-Xmx(\d+)([kmg]?)\b|--max[-_]old[-_]space[-_]size=(\d+)/i;

/** The largest heap that a JVM or Node.js is told to use. */
export function findHeapSetting({ command, env = [] }: Container): { words: string; bytes: number } | undefined {
  const [words, amount, unit = 'm', megabytes] = HEAP.exec([command, ...env.map(({ value }) => value)].join(' ')) ?? [];
  const power = ['', 'k', 'm', 'g'].indexOf(unit.toLowerCase());
  return words ? { words, bytes: Number(amount ?? megabytes) * 1024 ** power } : undefined;
}
