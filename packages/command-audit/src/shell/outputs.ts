// The few commands whose output is known well enough to become another command's arguments.
import { isLiteral, PLAIN } from '../marks.ts';
import { hasTameNames } from '../paths/paths.ts';
import { foundBy } from '../programs/find.ts';
import type { Output } from '../usage.ts';

const PROCESS_IDS = /^(?:pidof(?: -[sx])*|pgrep(?: -[fnox]+)*)(?: \w[\w./-]*)+$/;
const ONE_WORD = /^(?:hostname|nproc|whoami|uname -[rmn]|id -u|date(?: -u)? \+%[FYmdHMs](?:[-_]?%[FYmdHMS])*)$/;
const KEEPS_LINES = /^(?:(?:head|tail)(?: -n ?\d+| -\d+)?|sort(?: -[nru]+)?|uniq)$/;

export function outputOf(argv: string[], input: Output | undefined): Output | undefined {
  const line = argv.join(' ');
  if (argv[0] === 'find') {
    const { paths, prints } = foundBy(argv.slice(1));
    const isSplitSafely = prints === 'nul' || (prints === 'lines' && paths.every(hasTameNames));
    return isSplitSafely ? { texts: ['', ...paths], nul: prints === 'nul' } : undefined;
  }
  if (!isLiteral(line)) return undefined;
  if (PROCESS_IDS.test(line)) return { texts: ['', PLAIN, `${PLAIN} ${PLAIN}`], nul: false };
  if (ONE_WORD.test(line)) return { texts: ['', PLAIN], nul: false };
  return KEEPS_LINES.test(line) && !input?.nul ? input : undefined;
}
