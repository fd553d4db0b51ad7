// Secrets that are known by the name before them: `key=value`, JSON, YAML, headers and command-line flags.
import { classifySecretName, isSecretValue, type SecretKind } from './secret-names.ts';

/** Each form captures a name and what joins it to its value. Quotes may be escaped, as in JSON inside JSON. */
const NAMED = new RegExp(
  [
    // An entry of a container's env
    String.raw`\bname\\?"?: ?\\?"?([\w.-]{1,100})(\\?"?,?\s{0,80}\\?"?value\\?"?: ?)`,
    String.raw`(?<![\w.-])([\w.-]{1,100})((?:\\?["'])?[ \t]{0,40}(?:=>|:=|[:=：])[ \t]{0,80})`,
    String.raw`(?<![\w-])(--[\w.-]{1,100})( {1,8}|",\s{0,40}(?="))(?!"?-)`,
    '<([\\w.-]{1,100})(>)',
    String.raw`(密码|口令|密钥|令牌)("?[ \t]?[:=：是为][:： \t]{0,4})(?=[!-~])`,
  ].join('|'),
  'g',
);

/** The ways to write a value. Each captures what opens it, and then the value. */
const QUOTED = [/(\\")(.*?)(?=(?<!\\)\\"|$)/my, /(")(.*?)(?=(?<!\\)"|$)/my, /(')([^'\n]*)/y];
const YAML_BLOCK = /([|>][-+]?\r?\n(?<indent> {1,80}))(\S.*(?:\r?\n\k<indent>.*){0,500})/y;
const ELEMENT = /()([^<\s]+)(?=<\/)/y;
const AFTER_SCHEME = /((?:bearer|basic|token|apikey|negotiate) {1,8})([^\s"',\\]+)/iy;
const REST_OF_LINE = /()([^\r\n"]+)/y;
const YAML_PHRASE = /()([^\s:=#{[][^\r\n:=#]{0,200}?)(?= #|[ \t]{0,8}$)/my;
/** It ends at a space, a quote, closing punctuation or the next `name=`. */
const WORD =
  /()(?!\[redacted:|\{["\s}]|\[["\s\]]|<\w+[ >])([^\s"]+?)(?=[&;,][\w.][\w. -]{0,40}=|\\n|['&;,)\]}\\]{0,4}(?:[\s"，。；]|$))/y;

/** How the rest of an error message begins, as in `DB_PASSWORD: not set`. */
const ERROR_MESSAGE_START =
  /^(?:not|no|is|was|has|must|cannot|can't|could|required|missing|empty|invalid|incorrect|wrong|expired|unbound|unset|unable|unknown|too|failed|error|denied|access|permission|connection|context|parameter|variable|environment|secrets?)\b(?![-_\d!@#])/i;

/** Whether only indentation precedes `at` on its line. */
function startsLine(text: string, at: number): boolean {
  return /(?:^|\n)[ \t-]*$/.test(text.slice(Math.max(0, at - 80), at));
}

function listValuePatterns(name: string, separator: string, isYaml: boolean): RegExp[] {
  if (separator === '>') return [ELEMENT];
  if (/cookie$/i.test(name)) return [...QUOTED, REST_OF_LINE];
  return [...QUOTED, AFTER_SCHEME, ...(isYaml ? [YAML_BLOCK, YAML_PHRASE] : []), WORD];
}

function matchValueAt(text: string, at: number, forms: RegExp[]): { start: number; value: string; bare: boolean } {
  for (const form of forms) {
    form.lastIndex = at;
    const match = form.exec(text);
    if (match) return { start: at + (match[1]?.length ?? 0), value: match.at(-1) ?? '', bare: match[1] === '' };
  }
  return { start: at, value: '', bare: false };
}

/** In a sentence, a colon after `token` or `secret` mostly introduces an error, so the value must look random. */
function isProse(kind: SecretKind, name: string, value: string, isYaml: boolean): boolean {
  if (ERROR_MESSAGE_START.test(value)) return true;
  const isPlainWord = /^[A-Z]?[a-z-]+$/.test(name);
  return kind !== 'password' && isPlainWord && !isYaml && !(value.length >= 6 && /\d/.test(value));
}

export function redactAssignments(text: string, hide: (secret: string) => string): string {
  let result = '';
  let copied = 0;
  NAMED.lastIndex = 0;
  for (let match = NAMED.exec(text); match; match = NAMED.exec(text)) {
    const [name = '', separator = ''] = match.slice(1).filter((group) => group !== undefined);
    const kind = classifySecretName(name);
    // `password= user=app` gives no value, and `/token:` ends a path or is the user in a URL.
    if (!kind || /^=[ \t]/.test(separator) || (text[match.index - 1] === '/' && separator.includes(':'))) continue;
    const afterColon = /^["']?[ \t]*:[ \t]/.test(separator);
    const isYaml = afterColon && startsLine(text, match.index);
    const { start, value, bare } = matchValueAt(text, NAMED.lastIndex, listValuePatterns(name, separator, isYaml));
    if (!isSecretValue(kind, value) || (afterColon && bare && isProse(kind, name, value, isYaml))) {
      // A short value may hold another assignment. Reading a long one again for each would take quadratic time.
      if (value.length > 256) NAMED.lastIndex = start + value.length;
      continue;
    }
    result += text.slice(copied, start) + hide(value);
    copied = start + value.length;
    NAMED.lastIndex = copied;
  }
  return result + text.slice(copied);
}
