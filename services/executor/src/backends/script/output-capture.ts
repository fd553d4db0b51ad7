import { KEY_VALUE_LINE_PATTERN } from '../parse-output.ts';

const KEPT_AT_EACH_END = 64_000;
const KEPT_OF_VALUES = 2_000_000;
const LONGEST_LINE = 256_000;

export interface OutputCapture {
  add(chunk: string): void;
  text(): string;
}

/**
 * Keeps the start and the end of a stream, and the lines between that carry a result, in bounded memory. It drops only
 * whole lines, because half of a secret would not be recognised.
 */
export function createOutputCapture(): OutputCapture {
  const kept: string[] = [];
  let keptSize = 0;
  let recent: string[] = [];
  let recentSize = 0;
  let dropped = 0;
  let unfinished = '';

  function keep(line: string): void {
    kept.push(line);
    keptSize += line.length + 1;
  }

  function addLine(whole: string): void {
    const line = whole.length > LONGEST_LINE ? '[a very long line left out]' : whole;
    if (keptSize < KEPT_AT_EACH_END) {
      keep(line);
      return;
    }
    recent.push(line);
    recentSize += line.length + 1;
    if (recentSize < 2 * KEPT_AT_EACH_END) return;
    let count = 0;
    for (const old of recent) {
      if (recentSize - old.length <= KEPT_AT_EACH_END) break;
      const isResult = KEY_VALUE_LINE_PATTERN.test(old.trim()) || old.includes('PENDING_AGENT_CONFIRMATION');
      if (isResult && keptSize < KEPT_OF_VALUES) keep(old);
      else dropped += 1;
      recentSize -= old.length + 1;
      count += 1;
    }
    recent = recent.slice(count);
  }

  return {
    add(chunk) {
      const lines = (unfinished + chunk).split(/[\r\n]+/);
      unfinished = (lines.pop() ?? '').slice(0, LONGEST_LINE + 1);
      for (const line of lines) if (line) addLine(line);
    },
    text() {
      if (unfinished) addLine(unfinished);
      unfinished = '';
      return [...kept, ...(dropped ? [`[${dropped} lines left out]`] : []), ...recent].join('\n');
    },
  };
}
