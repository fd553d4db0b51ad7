// The few commands whose output is known well enough to become another command's arguments.
import { isLiteralArgument, SAFE_WORD_MARKER } from '../argument-markers.ts';
import { isInSystemNamedFolder } from '../paths/audit-path.ts';
import type { PredictedOutput } from '../program-rule.ts';
import { predictFindOutput } from '../programs/find.ts';

/** Each prints any number of ids or of names that the system has checked. */
const SEVERAL_WORDS = [
  /^(?:pidof(?: -[sx])*|pgrep(?: -[fnox]+)*)(?: \w[\w./-]*)+$/,
  /^seq(?: \d+){1,3}$/,
  /^(?=.* (?:-a?qa?|--quiet)(?: |$))(?:crictl|docker|podman|nerdctl) (?:ps|pods)(?: -[aq]+| --(?:all|quiet|latest)| (?:-f|--(?:name|namespace|state|label|filter))[ =]\w\S*)+$/,
  /^(?=.* -o ?name(?: |$))kubectl(?: -n \w\S*)? get (?:pods?|po|nodes?|deploy(?:ments?)?)(?: -o ?name| (?:-[nl]|--(?:namespace|selector|field-selector))[ =]\w\S*)+$/,
];
const ONE_WORD = /^(?:hostname(?: -[sf])?|nproc|uname -[rmn]|id -u)$/;
const ONE_NUMBER =
  /^(?:wc -[lcw]|grep -c \w+|tr -(?:dc|cd) 0-9|systemctl show(?=.* --value)(?=.* -p MainPID)(?: --value| -p MainPID| \w[\w.@-]*)+)$/;
const TIME_FORMAT = /^\+%[FTYmdHMSs](?:[-_:T ]?%[FTYmdHMS])*Z?$/;
const KEEPS_LINES = /^(?:(?:head|tail)(?: -n ?\d+| -\d+)?|sort(?: -[nru]+)?|uniq)$/;

export function predictOutput(given: string[], input: PredictedOutput | undefined): PredictedOutput | undefined {
  const argv = given[0] === 'sudo' ? given.slice(1) : given;
  const line = argv.join(' ');
  if (argv[0] === 'find') {
    const { paths, prints } = predictFindOutput(argv.slice(1));
    const isSplitSafely = prints === 'nul' || (prints === 'lines' && paths.every(isInSystemNamedFolder));
    return isSplitSafely ? { texts: ['', ...paths], nul: prints === 'nul' } : undefined;
  }
  if (!isLiteralArgument(line)) return undefined;
  const isTime = argv[0] === 'date' && argv.some((arg, at) => TIME_FORMAT.test(arg) && at === argv.length - 1);
  if (isTime || SEVERAL_WORDS.some((form) => form.test(line)))
    return { texts: ['', SAFE_WORD_MARKER, `${SAFE_WORD_MARKER} ${SAFE_WORD_MARKER}`], nul: false };
  if (ONE_WORD.test(line) || ONE_NUMBER.test(line)) return { texts: ['', SAFE_WORD_MARKER], nul: false };
  return KEEPS_LINES.test(line) && !input?.nul ? input : undefined;
}
