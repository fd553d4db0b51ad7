// Audits one program with its arguments.
import { posix } from 'node:path';
import { hasUnknownTextMarker, hasWildcard, isLiteralArgument } from './argument-markers.ts';
import type { AuditState } from './audit-state.ts';
import type { ConcernCode } from './concerns.ts';
import { type ParsedArguments, parseArguments, parseOptionNames } from './parse-arguments.ts';
import { auditPathRead, isInSystemNamedFolder } from './paths/audit-path.ts';
import { findProgramRule, type PredictedOutput, type ProgramInvocation, type ProgramRule } from './program-rule.ts';
import { PROGRAM_RULES } from './programs/index.ts';
import { matchesUserRuleLoosely, matchesUserRuleStrictly } from './user-rules.ts';

export interface ProgramAuditContext {
  audit: AuditState;
  /** Each folder that it may run in. */
  folders: string[];
  input: PredictedOutput | undefined;
  auditScript(text: string, folders: string[]): void;
}

const STANDARD_PATH = /^(?:(?:\/usr(?:\/local)?)?\/s?bin\/)?[^/]+$/;
/** The only concerns that a `command_audit.allow` rule can override. */
const UNFAMILIAR: ConcernCode[] = ['program', 'usage', 'location', 'host', 'revealing'];

type Flag = (concern: ConcernCode, subject?: string) => void;

function createProgramCall(
  context: ProgramAuditContext,
  args: string[],
  { usage, options, operands }: ParsedArguments,
  flag: Flag,
): ProgramInvocation {
  const { audit, folders, input } = context;
  const named = (list: string): ParsedArguments['options'] => {
    const names = parseOptionNames(list, usage);
    return options.filter(({ name }) => names.includes(name));
  };
  return {
    args,
    operands,
    input,
    has: (list) => named(list).length > 0,
    values: (list) => named(list).flatMap(({ value }) => value ?? []),
    flag: (concern) => flag(concern),
    auditRead(path, depth = 'file') {
      for (const [concern, full] of auditPathRead(audit, folders, path, depth)) flag(concern, full);
    },
    auditSubcommand: (argv, folder) =>
      auditProgram({ ...context, folders: folder ? [folder, ...folders] : folders }, argv),
    auditScript(text) {
      if (!isLiteralArgument(text)) flag('unknown');
      context.auditScript(text, folders);
    },
  };
}

function isCertain(arg: string, { operands, tolerates }: ProgramRule, folders: string[]): boolean {
  if (tolerates === 'any value') return true;
  if (hasUnknownTextMarker(arg)) return false;
  if (!hasWildcard(arg)) return true;
  const mayBeOption = hasWildcard(arg.charAt(0)) && !tolerates && !folders.every(isInSystemNamedFolder);
  return (operands === 'files' || operands === 'names') && !mayBeOption;
}

function auditArguments(
  context: ProgramAuditContext,
  name: string,
  rule: ProgramRule,
  args: string[],
  flag: Flag,
): void {
  context.audit.spend(args.length);
  const parsed = parseArguments(rule, args);
  const { usage, operands, problems } = parsed;
  const call = createProgramCall(context, args, parsed, flag);

  if (usage.concern) flag(usage.concern);
  for (const { concern, part } of problems) flag(concern, `${name} ${part}`);
  const own = usage.operands === 'command' ? args.slice(0, args.length - operands.length) : args;
  if (!own.every((arg) => isCertain(arg, usage, context.folders))) flag('unknown');
  for (const operand of operands) {
    if (usage.operands === 'files') call.auditRead(operand);
    else if (typeof usage.operands !== 'string' && !usage.operands?.test(operand)) flag('usage');
  }
  usage.check?.(call);
}

export function auditProgram(context: ProgramAuditContext, argv: string[]): void {
  const { audit, folders } = context;
  const [path, ...args] = argv;
  if (path === undefined) return;
  const whole = argv.join(' ');

  for (const rule of audit.rules.deny)
    if (matchesUserRuleLoosely(rule, argv)) audit.flag('forbidden', whole, rule.advice);
  for (const rule of audit.rules.review)
    if (matchesUserRuleLoosely(rule, argv)) audit.flag('watched', whole, rule.advice);
  const isAllowedByRule = audit.rules.allow.some((rule) => matchesUserRuleStrictly(rule, argv));

  let isUnfamiliar = false;
  const flag: Flag = (concern, subject = whole) => {
    isUnfamiliar ||= UNFAMILIAR.includes(concern);
    if (!(isAllowedByRule && UNFAMILIAR.includes(concern))) audit.flag(concern, subject);
  };

  const name = posix.basename(path);
  // mkfs.ext4 and its like go by their family's name.
  const rule = findProgramRule(PROGRAM_RULES, name) ?? findProgramRule(PROGRAM_RULES, name.replace(/\..*/s, '.*'));
  if (!isLiteralArgument(path)) flag('hides');
  if (!STANDARD_PATH.test(path)) flag('location', path);
  if (!rule) flag('program', path);
  else if (rule.tolerates !== 'anything') {
    audit.nested(() => {
      auditArguments(context, name, rule, args, flag);
      // A glob may become several words, of which the second can land where a file is read or written.
      const doubled = args.flatMap((arg) => (hasWildcard(arg) ? [arg, arg] : [arg]));
      if (doubled.length > args.length && rule.operands !== 'command')
        auditArguments(context, name, rule, doubled, flag);
    });
  }

  // An unknown program or option may read any path among its arguments.
  const paths = isUnfamiliar ? args.map((arg) => arg.replace(/^[^/]*[=@]/, '')) : [];
  for (const given of paths.filter((arg) => /^\S*\/\S*$/.test(arg) && !arg.includes('://'))) {
    for (const [concern, full] of auditPathRead(audit, folders, given, 'file')) audit.flag(concern, full);
  }
}
