// Processes, load and memory.
import { ANY_ARGUMENTS_ALLOWED_RULE, DIGIT_FLAGS, type ProgramInvocation, type ProgramRules } from '../program-rule.ts';

const PS_VALUE_FOLLOWS = /^(?:-[a-zA-Z]*[oOpqCuUgGt]|[a-zA-Z]*[oOpqkU]|--(?:sort|format|pid|ppid|user|cols|width))$/;
const PS_LONG = /^--(?:sort|format|pid|ppid|user|cols|width|no-headers?|headers|forest)(?:=|$)/;

/** ps has three styles of option. Without a dash, `e` appends each process's environment. */
function checkPs(call: ProgramInvocation): void {
  const options: string[] = [];
  let isValue = false;
  for (const arg of call.args) {
    if (/\benv/i.test(arg)) call.flag('environment');
    if (!isValue || arg.startsWith('-')) options.push(arg);
    // The u of `-aux` takes no user.
    isValue = !isValue && PS_VALUE_FOLLOWS.test(arg) && !/^-.*x.*u$|^-.*[oOC]./.test(arg);
  }
  const letters = options.filter((arg) => !arg.startsWith('--')).map((arg) => arg.replace(/(?<=[oOC]).*/s, ''));
  const bsd = letters.filter((arg) => /^[a-z]/i.test(arg)).join('');
  const unix = letters.filter((arg) => arg.startsWith('-')).join('');
  // What does not parse with its dashes is read again without them, as `-aux` is.
  if (bsd.includes('e') || unix.includes('E') || (unix.includes('e') && unix.includes('x'))) call.flag('environment');
  else if (unix.includes('e') && /[^-eAfFlLTHwMmyjacoO]/.test(unix + bsd.replace(/[^w]/g, '?'))) call.flag('revealing');
  if (options.some((arg) => arg.startsWith('--') && !PS_LONG.test(arg))) call.flag('usage');
}

export const PROCESS_RULES: ProgramRules = {
  'free uptime vmstat iostat mpstat nproc pstree pidof pmap pwdx slabtop numastat ipcs lsipc lsns lslocks':
    ANY_ARGUMENTS_ALLOWED_RULE,
  ps: { options: 'own', operands: 'text', check: checkPs },
  top: {
    flags: '-bcHiS1',
    values: '-ndpuUoEe',
    attached: '-w',
    operands: 'text',
  },
  pgrep: {
    flags: '-acfilnovwx --count --full --list-name --list-full --newest --oldest --exact',
    values: '-dgGPstuU --parent',
    operands: 'text',
  },
  pidstat: { flags: '-dhHIlrRstuvwU --human', values: '-pCGT', refused: { hides: '-e' }, operands: 'text' },
  sar: {
    flags: '-AbBdFhHpqrRStuvwWy --human',
    values: '-fnPIsei',
    refused: { writes: '-o' },
    operands: 'text',
  },
  lsof: {
    options: 'any',
    values: '-pucd',
    attached: '-isF',
    refused: { writes: '-D' },
    operands: 'names',
    check(call) {
      if (call.args.some((arg) => arg.includes('@') && /@.*[a-z]/i.test(arg))) call.flag('host');
      if (call.args.some((arg) => arg.startsWith('+m'))) call.flag('usage');
    },
  },
  fuser: { flags: '-amuv46', values: '-n', refused: { changes: '-k --kill' }, operands: 'names' },
  iotop: { flags: '-boPaktq', values: '-ndpu' },
  'systemd-cgtop systemd-cgls': {
    flags: `${DIGIT_FLAGS} -abcilmkpt --batch --no-pager --all`,
    values: '-nd --iterations --depth',
    operands: 'text',
  },
  numactl: { flags: '-Hs --hardware --show' },
  ulimit: { flags: '-aHSnucsvlmf' },
  'nvidia-smi': {
    flags: '-qL --query --list-gpus --query-gpu --query-compute-apps --format',
    values: '-id',
    refused: { changes: '-rpec --gpu-reset', writes: '-f --filename' },
  },
  'gcore gdb': 'credentials',
};
