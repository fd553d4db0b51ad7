// Programs that run another program, which is then audited too.
import { isLiteralArgument, UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';
import { PROCESS_SUBSTITUTION_PATH } from '../paths/known-paths.ts';
import { DIGIT_FLAGS, type ProgramInvocation, type ProgramRule, type ProgramRules } from '../program-rule.ts';
import { auditEnvAssignment } from '../shell/variable-rules.ts';

const STREAMS = ['-', '/dev/stdin', PROCESS_SUBSTITUTION_PATH];

const wrapper = (usage: ProgramRule = {}): ProgramRule => ({
  operands: 'command',
  check: (call) => call.auditSubcommand(call.operands),
  ...usage,
});

/** For a wrapper that takes one operand before the command, such as `timeout 5 ls`. */
const checkCommandAfterOperand =
  (own: RegExp, folder?: string): ProgramRule['check'] =>
  (call) => {
    if (!own.test(call.operands[0] ?? '')) call.flag('usage');
    runOrShell(call, call.operands.slice(1), folder);
  };

/** Given no command, these start a shell that obeys their input. */
function runOrShell(call: ProgramInvocation, argv: string[], folder?: string): void {
  if (argv.length > 0) call.auditSubcommand(argv, folder);
  else call.flag('hides');
}

/** Audits the leading NAME=value operands, and returns the command after them. */
function auditLeadingVariables(call: ProgramInvocation): string[] {
  const end = call.operands.findIndex((operand) => !operand.includes('='));
  const settings = end < 0 ? call.operands : call.operands.slice(0, end);
  for (const concern of settings.map(auditEnvAssignment)) if (concern) call.flag(concern);
  return call.operands.slice(settings.length);
}

function checkXargs(call: ProgramInvocation): void {
  const { input, operands } = call;
  const command = operands.length > 0 ? operands : ['echo'];
  const placeholders = call.values('-I');
  const [placeholder] = placeholders;
  // A later -n or -L cancels -I.
  if (placeholders.length > 1 || (placeholder !== undefined && (!placeholder || call.has('-nL --max-args'))))
    call.flag('usage');
  const isKnown = input?.nul === call.has('-0 --null') && !call.has('-d --delimiter');
  for (const text of isKnown && input ? input.texts : [UNKNOWN_TEXT_MARKER]) {
    const items = text.split(' ').filter(Boolean);
    if (!placeholder) call.auditSubcommand([...command, ...items]);
    else if (text) call.auditSubcommand(command.map((arg) => arg.split(placeholder).join(text)));
  }
}

function checkShell(call: ProgramInvocation): void {
  const [script] = call.operands;
  if (script === undefined || STREAMS.includes(script) || call.has('-s')) call.flag('hides');
  else if (call.has('-c')) call.auditScript(script);
  else call.flag('usage');
  // `+o` is an option too, so what follows it could be the real script.
  if (script?.startsWith('+')) call.flag('hides');
}

const SHELL = wrapper({ flags: '-ceu', refused: { hides: '-i' }, check: checkShell });

export const WRAPPER_PROGRAM_RULES: ProgramRules = {
  'sudo doas': wrapper({
    flags: '-nH --non-interactive',
    values: '-ug --user --group',
    refused: { writes: '-e --edit' },
    check: (call) => runOrShell(call, auditLeadingVariables(call)),
  }),
  env: wrapper({
    flags: '-i --ignore-environment',
    values: '-u --unset',
    refused: { hides: '-S --split-string' },
    check(call) {
      const command = auditLeadingVariables(call);
      if (command.length > 0) call.auditSubcommand(command);
      else call.flag('environment');
    },
  }),
  timeout: wrapper({
    flags: '-v --foreground --preserve-status',
    values: '-ks --kill-after --signal',
    check: checkCommandAfterOperand(/^[\d.]+[smhd]?$/),
  }),
  nice: wrapper({ flags: DIGIT_FLAGS, values: '-n --adjustment' }),
  ionice: wrapper({ flags: '-t', values: '-cn', refused: { changes: '-pPu --pid --pgid --uid' } }),
  stdbuf: wrapper({ values: '-ioe' }),
  time: wrapper({ flags: '-pv', values: '-f', refused: { writes: '-o --output' } }),
  command: wrapper({ flags: '-pvV', check: (call) => call.has('-vV') || call.auditSubcommand(call.operands) }),
  // Its applets have options of their own.
  'busybox toybox exec builtin': wrapper({ concern: 'usage' }),
  'nohup setsid': wrapper({ flags: '-f', concern: 'background' }),
  'strace ltrace unshare': wrapper({
    flags: '-cfmnprtTuU',
    values: '-es',
    refused: { writes: '-o' },
    concern: 'revealing',
  }),
  'flock taskset chrt': wrapper({ flags: '-cfnrx', concern: 'usage', check: checkCommandAfterOperand(/^/) }),
  xargs: wrapper({
    flags: '-0rt --null --no-run-if-empty --verbose',
    values: '-nILPd --max-args --max-procs --delimiter',
    check: checkXargs,
  }),
  watch: wrapper({
    flags: '-bcdegt --differences --no-title',
    values: '-n --interval',
    check: (call) => call.auditScript(call.operands.join(' ')),
  }),
  chroot: wrapper({ check: checkCommandAfterOperand(/^\/(?:host|rootfs)\/?$/, '/') }),
  nsenter: wrapper({
    attached: '-muinp',
    flags: '-a --all --mount --uts --ipc --net --pid',
    values: '-t --target',
    check(call) {
      // In a container's mount namespace, the programs are the container's.
      const entersMounts = call.has('-am --all --mount');
      if ((entersMounts && call.values('-t --target').join() !== '1') || call.values('-muinp --mount').length > 0)
        call.flag('usage');
      runOrShell(call, call.operands, entersMounts ? '/' : undefined);
    },
  }),
  'sh bash dash ash': SHELL,
  'zsh ksh fish': { ...SHELL, concern: 'dialect' },
  'su runuser': {
    flags: '-l',
    values: '-cs --command',
    operands: 'text',
    concern: 'usage',
    check(call) {
      if (!call.has('-c --command')) call.flag('hides');
      for (const script of call.values('-c --command')) call.auditScript(script);
    },
  },
  eval: {
    options: 'own',
    operands: 'text',
    concern: 'usage',
    check: (call) => (call.args.every(isLiteralArgument) ? call.auditScript(call.args.join(' ')) : call.flag('hides')),
  },
  'source .': {
    operands: 'text',
    check: (call) => call.flag(STREAMS.includes(call.operands[0] ?? '') ? 'hides' : 'usage'),
  },
  'alias trap': 'hides',
  'python python2 python3 perl ruby node php lua': {
    options: 'own',
    operands: 'text',
    concern: 'program',
    check({ args, flag }) {
      if (args.every((arg) => arg === '-')) flag('hides');
    },
  },
};
