// Parsing JSON can take eighty times its size in memory, so its structure is measured first, without building anything.
import { Refusal, text } from '@dod/runtime';

const MAX_DEPTH = 100;
const MAX_KEYS_IN_OBJECT = 10_000;
const MAX_CONTAINERS = 500_000;
const MAX_VALUES = 1_000_000;

const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_OBJECT, OPEN_ARRAY, CLOSE_OBJECT, CLOSE_ARRAY] = Buffer.from('"\\,:{[}]');

function overLimit(limit: number, en: string, zh: string): Refusal {
  const most = limit.toLocaleString('en');
  return new Refusal('too_large', text(`body: expected at most ${most} ${en}`, `body：${zh}最多为 ${most}`));
}

/** Throws a `Refusal` that names the limit. Whether the text is JSON at all is left to the parser. */
export function assertJsonWithinLimits(json: string): void {
  const keysByDepth = [0];
  let [depth, containers, values] = [0, 0, 0];
  for (let at = 0; at < json.length; at++) {
    const code = json.charCodeAt(at);
    if (code === QUOTE) {
      for (at++; at < json.length && json.charCodeAt(at) !== QUOTE; at++) if (json.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === COMMA) {
      if (++values > MAX_VALUES) throw overLimit(MAX_VALUES, 'values', '值的个数');
    } else if (code === COLON) {
      const keys = (keysByDepth[depth] ?? 0) + 1;
      if (keys > MAX_KEYS_IN_OBJECT) throw overLimit(MAX_KEYS_IN_OBJECT, 'keys in one object', '单个对象的键数');
      keysByDepth[depth] = keys;
    } else if (code === OPEN_OBJECT || code === OPEN_ARRAY) {
      if (++depth > MAX_DEPTH) throw overLimit(MAX_DEPTH, 'levels of nesting', '嵌套层数');
      if (++containers > MAX_CONTAINERS) throw overLimit(MAX_CONTAINERS, 'objects and lists', '对象和列表的个数');
      keysByDepth[depth] = 0;
    } else if ((code === CLOSE_OBJECT || code === CLOSE_ARRAY) && depth > 0) depth--;
  }
}
