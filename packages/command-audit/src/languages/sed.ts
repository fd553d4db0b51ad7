// Whether a sed script only edits the stream. It is read command by command, and must be understood to its end.
import type { ConcernCode } from '../concerns.ts';

const BRACKET = String.raw`\[(?:\^|(?!\^))(?:\]|(?!\]))(?:\[:[a-z]+:\]|\\[a-z.]|[^\][\\\n])*\]`;
const DELIMITERS = ['/', '|', '#', ',', ':', '@', '!', '%', '~', ';'].map((one) => (one === '|' ? '\\|' : one));

const pattern = (end: string): string => String.raw`(?:${BRACKET}|\\.|(?!${end})[^[\\\n])*${end}`;
const replacement = (end: string): string => String.raw`(?:\\.|(?!${end})[^\\\n])*${end}`;

const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|/${pattern('/')}I?)`;
const START = new RegExp(String.raw`[\s;]*(?:${ADDRESS}(?: *, *(?:${ADDRESS}|[+~]\d+))?)? *(?:! *)?`, 'y');
const SUBSTITUTION = `s(?:${DELIMITERS.map((end) => end + pattern(end) + replacement(end)).join('|')})[gpiImM\\d]*`;
const TRANSLATION = String.raw`y/[\w ]*/[\w ]*/`;
const HARMLESS = new RegExp(
  String.raw`\{|(?:${SUBSTITUTION}|${TRANSLATION}|[pPdDnNgGhHxlz=}]|[qQ]\d*) *(?=[;}\n]|$)|$`,
  'y',
);
const WRITE_OR_EXECUTE = new RegExp(`(?:${SUBSTITUTION} *)?([wWe])`, 'y');

function matchAt(expression: RegExp, text: string, at: number): RegExpExecArray | null {
  expression.lastIndex = at;
  return expression.exec(text);
}

export function auditSedScript(script: string): ConcernCode[] {
  for (let at = 0; at < script.length; ) {
    at += matchAt(START, script, at)?.[0].length ?? 0;
    const command = matchAt(HARMLESS, script, at);
    if (!command) {
      const letter = matchAt(WRITE_OR_EXECUTE, script, at)?.[1];
      return [letter === undefined ? 'usage' : letter === 'e' ? 'hides' : 'writes'];
    }
    at += command[0].length;
  }
  return [];
}
