// Finds secrets by the name that they are given: the ways to join a name to a value, and then the ways to write a value.
import { classifySecretName, isSecretValue, SECRET_NAME_HINT_PATTERN, type SecretKind } from './secret-names.ts';
import type { TextSpan } from './unescape.ts';

const NAME = String.raw`[\w.-]{1,100}`;
/** A word that may name a secret: from a hint to the word's end. */
const CANDIDATE_NAME = new RegExp(String.raw`(?:${SECRET_NAME_HINT_PATTERN.source})(?:(?<=[a-z])[\w.-]*)?`, 'gi');
const WORD_BEFORE = /(?<=([\w.-]{0,100}))/y;
const ASSIGN = String.raw`["']?[ \t]{0,8}(?:=>|[:=>])[ \t]{0,8}`;
const NAME_FIELD = `(?:name|key|header|field|type|id)${ASSIGN}["']?`;
const VALUE_FIELD = `(?:values?|val|content)${ASSIGN}`;
/** What may stand between two fields of one record: up to two other fields, but not the start of the next record. */
const SAME_RECORD = String.raw`["']?(?:</\w{1,20}>)?(?:[,;]?\s{1,80}\w{1,20}="[^"]{0,80}"|,\s{0,80}"\w{1,20}": ?"[^"]{0,80}"){0,2}?[,;]?\s{0,80}["'<]?`;

/** What joins a name to its value. Each is tried at the end of the name, and may look behind it. */
const SEPARATORS = [
  // The name and the value are two fields of a record, as in a container's env or an XML property.
  `(?<=${NAME_FIELD}${NAME})${SAME_RECORD}(?:parameter)?${VALUE_FIELD}`,
  // The name is an attribute of the element, or of the part of a form, that holds the value.
  String.raw`(?<=\b(?:name|key)=["']${NAME})(?:["']>|"\r?\n\r?\n)`,
  // An element, with or without a prefix and attributes
  String.raw`(?<=<(?:\w{1,20}:)?${NAME})(?: [^<>]{0,200})?>(?=[^<]{1,2000}</|<!\[)`,
  // An assignment, with the name in any quotes or brackets
  String.raw`(?:["'\]\x60*]{0,3}|%5d)[ \t]{0,40}(?:=>\s{0,80}|(?::=|[:=：])(?:\*\* )?[ \t]{0,80})`,
  String.raw`(?<=(?<![\w-])--${NAME})(?: {1,8}|["'],\s{0,40}(?=["']))(?!["']?-)`,
  // A pair, two arguments of a call, a setter, and PHP's serialisation
  String.raw`(?<=[([]b?["']${NAME})["'], {0,8}(?=b?(?:"[^"]{1,500}"|'[^']{1,500}')[)\]])`,
  String.raw`(?<=\.\w{1,100})\((?=["'])`,
  String.raw`";s:\d{1,5}:`,
  // Only a space or a table's border: the value must have both a letter and a digit.
  String.raw`(?<!/${NAME})[ \t]{1,40}(?:\| {1,40})?(?=["']?(?=[^\s"':=]{0,64}\d)(?=[^\s"':=]{0,64}[a-z])[!#-&(-9;<>-~]{6,256}={0,2}(?:[\s"']|$))`,
  String.raw`(?<![\w.-])[ \t]?[是为][:： \t]{0,4}(?=[!-~])`,
];
const SEPARATOR = new RegExp(SEPARATORS.join('|'), 'iy');
/** A record whose value comes before its name. It is tried at the end of the name, and captures the quoted value. */
const VALUE_FIRST = new RegExp(
  String.raw`(?<=[<{][^<>{}]{0,200}\b${VALUE_FIELD}("[^"]{1,2000}"|'[^']{1,2000}')${SAME_RECORD}${NAME_FIELD}${NAME})`,
  'diy',
);

/** What languages print around a value: a type, an optional, a string's prefix, or a list or tuple of quoted values. */
const WRAPPER = /(?:(?:Some\(|string\(\d+\) |\[\]string\{|[[(]\s{0,80}|[bur])(?=b?["'[]))*/y;
const NEXT_IN_LIST = /["'],\s{0,80}(?=["'])/y;

/** The ways to write a value. Each captures what opens it, and then the value. */
const QUOTED = [/(\\")(.*?)(?=(?<!\\)\\"|$)/my, /(")((?:\\.|[^"\\\n])*)/y, /(')([^'\n]*)/y, /(`)([^`\n]*)/y];
const YAML_BLOCK = /([|>][-+]?\r?\n(?<indent> {1,80}))(\S.*(?:\r?\n\k<indent>.*){0,500})/y;
const ELEMENT = [/(<!\[CDATA\[)(.{1,2000}?)(?=\]\]>)/sy, /(\s{0,80})([^<\s](?:[^<\n]{0,2000}[^<\s])?)(?=\s{0,80}<\/)/y];
const AFTER_SCHEME =
  /(\[?(?:bearer|basic|token|apikey|negotiate|ntlm|bot|splunk|geniekey) {1,8})(\[redacted:\w+\]|[^\s"',\\\]]+)/iy;
/** A scheme with parameters, such as Digest or AWS4-HMAC-SHA256. */
const AUTH_PARAMETERS = /([\w-]{2,30} )(\[redacted:\w+\]|\w+=[^\r\n]+|[\w+/=.:-]*\d[\w+/=.:-]{11,})/y;
/** A list as Go prints it, without quotes. */
const BRACKETED = /(\[)(?!redacted[:\]])([^\s"'[\]][^\n[\]]{0,4000})(?=\])/y;
const REST_OF_LINE = /()(?!\[{1,2}redacted:)([^\r\n"]+)/y;
const YAML_PHRASE = /()([^\s:=#{[][^\r\n:=#]{0,200}?)(?= #|[ \t]{0,8}$)/my;
/** It ends at a space, a quote, closing punctuation or the next `name=`. */
const WORD =
  /()(?!\[{1,2}redacted:|\{["\s}]|\[["\s\]]|<\w+[ >])([^\s"]+?)(?=[&;,][\w.][\w. [\]-]{0,40}=|,[A-Z]\w{1,20}:|\\n|['&;,)\]}\\]{0,4}(?:[\s"，。；]|$))/y;

/** How the rest of an error message begins, as in `DB_PASSWORD: not set`. */
const ERROR_MESSAGE_START =
  /^(?:not|no|is|was|has|must|cannot|can't|could|required|missing|empty|invalid|incorrect|wrong|expired|unbound|unset|unable|unknown|too|failed|error|denied|access|permission|connection|context|parameter|variable|environment|secrets?)\b(?![-_\d!@#])/i;

/** The code of an error about a secret, as in `ExpiredToken: The token has expired`. */
const ERROR_CODE = /^(?:Expired|Invalid|Missing|Bad|No|Unrecognized)[A-Z]/;

/** Whether only indentation precedes `at` on its line. */
function startsLine(text: string, at: number): boolean {
  return /(?:^|\n)[ \t-]*$/.test(text.slice(Math.max(0, at - 80), at));
}

function listValuePatterns(name: string, separator: string, isYaml: boolean): RegExp[] {
  if (/(?<!=)>$/.test(separator)) return ELEMENT;
  // These headers hold several words, unless a scheme is followed by one token.
  if (/cookie$|authorization$/i.test(name))
    return [...QUOTED, AFTER_SCHEME, BRACKETED, /cookie$/i.test(name) ? REST_OF_LINE : AUTH_PARAMETERS, WORD];
  return [...QUOTED, AFTER_SCHEME, BRACKETED, ...(isYaml ? [YAML_BLOCK, YAML_PHRASE] : []), WORD];
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

function matchValueAt(text: string, at: number, forms: RegExp[]): { start: number; value: string; bare: boolean } {
  for (const form of forms) {
    const match = matchAt(form, text, at);
    if (match) return { start: at + (match[1]?.length ?? 0), value: match.at(-1) ?? '', bare: match[1] === '' };
  }
  return { start: at, value: '', bare: false };
}

/** In a sentence, a colon after `token` or `secret` mostly introduces an error, so the value must look random. */
function isProse(kind: SecretKind, name: string, value: string, isYaml: boolean): boolean {
  if (ERROR_MESSAGE_START.test(value)) return true;
  if (ERROR_CODE.test(name) && /^[A-Za-z][a-z]*(?: |$)/.test(value)) return true;
  const isPlainWord = /^[A-Z]?[a-z-]+$/.test(name);
  return kind !== 'password' && isPlainWord && !isYaml && !(value.length >= 6 && /\d/.test(value));
}

/** The values after the name that ends at `nameEnd`: one, or each item of a list. `end` is where the last of them ends. */
function findValues(text: string, name: string, kind: SecretKind, nameEnd: number): { spans: TextSpan[]; end: number } {
  const nameStart = nameEnd - name.length;
  const separator = matchAt(SEPARATOR, text, nameEnd)?.[0];
  // `password= user=app` gives no value, and `/token:` ends a path or is the user in a URL.
  if (!separator || /^=[ \t]/.test(separator) || (text[nameStart - 1] === '/' && separator.includes(':')))
    return { spans: [], end: nameEnd };
  const afterColon = /^["'\]]?[ \t]*:[ \t]/.test(separator);
  const isYaml = afterColon && startsLine(text, nameStart);
  const isSentence = !name.startsWith('--') && /^[ \t|]+$/.test(separator);
  const forms = listValuePatterns(name, separator, isYaml);
  const wrapper = matchAt(WRAPPER, text, nameEnd + separator.length)?.[0] ?? '';
  const spans: TextSpan[] = [];
  for (let at = nameEnd + separator.length + wrapper.length; ; ) {
    const { start, value, bare } = matchValueAt(text, at, forms);
    const end = start + value.length;
    // In a sentence, `secret` is followed by the name of a Kubernetes Secret, and `token` often by that of another object.
    const isName = isSentence && (kind === 'reference' || (kind === 'key' && /^[a-z]+[-./]/.test(value)));
    const isError = afterColon && bare && isProse(kind, name, value, isYaml);
    if (isSecretValue(kind, value) && !isName && !isError) spans.push([start, end]);
    const next = /\[|^\(/.test(wrapper) ? matchAt(NEXT_IN_LIST, text, end) : null;
    if (!next) return { spans, end };
    at = end + next[0].length;
  }
}

export function findNamedSecrets(text: string): TextSpan[] {
  const spans: TextSpan[] = [];
  for (let match = matchAt(CANDIDATE_NAME, text, 0); match; match = CANDIDATE_NAME.exec(text)) {
    const nameEnd = CANDIDATE_NAME.lastIndex;
    const name = (matchAt(WORD_BEFORE, text, match.index)?.[1] ?? '') + match[0];
    const kind = classifySecretName(name);
    if (!kind) continue;
    const found = findValues(text, name, kind, nameEnd);
    for (const span of found.spans) spans.push(span);
    // A short value may hold another assignment. Reading a long one again for each would take quadratic time.
    if (found.spans.length > 0 || found.end - nameEnd > 256) CANDIDATE_NAME.lastIndex = found.end;
    const [start, end] = matchAt(VALUE_FIRST, text, nameEnd)?.indices?.[1] ?? [];
    if (start && end && isSecretValue(kind, text.slice(start + 1, end - 1))) spans.push([start + 1, end - 1]);
  }
  return spans;
}
