import { SUBPATH_MARKER } from '../argument-markers.ts';
import { type ProgramInvocation, type ProgramRules, splitWords } from '../program-rule.ts';

const FLAGS =
  splitWords(`( ) ! -a -and -o -or -not -print -print0 -ls -prune -quit -true -false -empty -readable -writable
  -executable -xdev -mount -depth -daystart -nouser -nogroup -noleaf -ignore_readdir_race`);
const VALUES =
  splitWords(`-name -iname -path -ipath -wholename -regex -iregex -regextype -lname -type -xtype -size -perm
  -user -group -uid -gid -links -inum -fstype -maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin -newer -newermt
  -newerct -samefile -printf`);
const WRITING = splitWords('-fprint -fprint0 -fprintf -fls');
const RUNNING = splitWords('-exec -execdir -ok -okdir');

function splitFindArguments(args: string[]): { paths: string[]; expression: string[] } {
  const given = /^-[HLP]$/.test(args[0] ?? '') ? args.slice(1) : args;
  const end = given.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = end < 0 ? given : given.slice(0, end);
  const paths = (roots.length > 0 ? roots : ['.']).map((root) => `${root}/${SUBPATH_MARKER}`);
  return { paths, expression: given.slice(roots.length) };
}

/** Every path that find may come upon, and how it prints them, if it prints nothing else. */
export function predictFindOutput(args: string[]): { paths: string[]; prints: 'lines' | 'nul' | 'other' } {
  const { paths, expression } = splitFindArguments(args);
  const actions = expression.filter((arg) => /^-(?:print|ls$|exec|ok)/.test(arg)).join();
  if (paths.some((path) => /\s/.test(path))) return { paths, prints: 'other' };
  if (actions === '' || actions === '-print') return { paths, prints: 'lines' };
  const endsInPrint0 = expression.at(-1) === '-print0' && !VALUES.includes(expression.at(-2) ?? '');
  return { paths, prints: actions === '-print0' && endsInPrint0 ? 'nul' : 'other' };
}

function check(call: ProgramInvocation): void {
  const { paths, expression: rest } = splitFindArguments(call.args);
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (VALUES.includes(word)) rest.shift();
    else if (word === '-delete') call.flag('destroys');
    else if (WRITING.includes(word)) call.flag('writes');
    else if (RUNNING.includes(word)) {
      const end = rest.findIndex((arg, at) => arg === ';' || (arg === '+' && rest[at - 1] === '{}'));
      const command = rest.splice(0, end < 0 ? rest.length : end);
      if (!rest.shift() || word !== '-exec') call.flag('usage');
      for (const path of paths) call.auditSubcommand(command.map((arg) => arg.split('{}').join(path)));
    } else if (!FLAGS.includes(word)) call.flag('usage');
  }
}

export const FIND_COMMAND_RULES: ProgramRules = { find: { options: 'own', operands: 'names', check } };
