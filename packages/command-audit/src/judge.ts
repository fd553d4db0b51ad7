// Judges one program with its arguments.
import { posix } from 'node:path';
import type { Concern } from './concerns.ts';
import type { Inquiry } from './inquiry.ts';
import { hasWildcard, isLiteral, isUnknown } from './marks.ts';
import { optionNames, type Parsed, parseArguments } from './options.ts';
import { hasTameNames, judgePath } from './paths/paths.ts';
import { PROGRAMS } from './programs/index.ts';
import { type Call, type Output, ruleFor, type Usage } from './usage.ts';
import { allows, catches } from './user-rules.ts';

/** Where a command stands. */
export interface Setting {
  inquiry: Inquiry;
  /** Each folder that it may run in. */
  folders: string[];
  input: Output | undefined;
  judgeScript(text: string, folders: string[]): void;
}

const STANDARD_PATH = /^(?:(?:\/usr(?:\/local)?)?\/s?bin\/)?[^/]+$/;
/** All that an allow rule can settle. */
const UNFAMILIAR: Concern[] = ['program', 'usage', 'location', 'host', 'revealing'];

type Flag = (concern: Concern, subject?: string) => void;

function callOf(setting: Setting, args: string[], { usage, options, operands }: Parsed, flag: Flag): Call {
  const { inquiry, folders, input } = setting;
  const named = (list: string): Parsed['options'] => {
    const names = optionNames(list, usage);
    return options.filter(({ name }) => names.includes(name));
  };
  return {
    args,
    operands,
    input,
    has: (list) => named(list).length > 0,
    values: (list) => named(list).flatMap(({ value }) => value ?? []),
    flag: (concern) => flag(concern),
    reads(path, reach = 'file') {
      for (const [concern, full] of judgePath(inquiry, folders, path, reach)) flag(concern, full);
    },
    runs: (argv, folder) => judge({ ...setting, folders: folder ? [folder, ...folders] : folders }, argv),
    runsScript(text) {
      if (!isLiteral(text)) flag('unknown');
      setting.judgeScript(text, folders);
    },
  };
}

function isCertain(arg: string, { operands, tolerates }: Usage, folders: string[]): boolean {
  if (tolerates === 'any value') return true;
  if (isUnknown(arg)) return false;
  if (!hasWildcard(arg)) return true;
  const mayBeOption = hasWildcard(arg.charAt(0)) && !tolerates && !folders.every(hasTameNames);
  return (operands === 'files' || operands === 'names') && !mayBeOption;
}

function judgeUse(setting: Setting, name: string, rule: Usage, args: string[], flag: Flag): void {
  setting.inquiry.spend(args.length);
  const parsed = parseArguments(rule, args);
  const { usage, operands, problems } = parsed;
  const call = callOf(setting, args, parsed, flag);

  if (usage.concern) flag(usage.concern);
  for (const { concern, part } of problems) flag(concern, `${name} ${part}`);
  const own = usage.operands === 'command' ? args.slice(0, args.length - operands.length) : args;
  if (!own.every((arg) => isCertain(arg, usage, setting.folders))) flag('unknown');
  for (const operand of operands) {
    if (usage.operands === 'files') call.reads(operand);
    else if (typeof usage.operands !== 'string' && !usage.operands?.test(operand)) flag('usage');
  }
  usage.check?.(call);
}

export function judge(setting: Setting, argv: string[]): void {
  const { inquiry, folders } = setting;
  const [path, ...args] = argv;
  if (path === undefined) return;
  const whole = argv.join(' ');

  for (const rule of inquiry.rules.deny) if (catches(rule, argv)) inquiry.flag('forbidden', whole, rule.advice);
  for (const rule of inquiry.rules.review) if (catches(rule, argv)) inquiry.flag('watched', whole, rule.advice);
  const isVouchedFor = inquiry.rules.allow.some((rule) => allows(rule, argv));

  let isUnfamiliar = false;
  const flag: Flag = (concern, subject = whole) => {
    isUnfamiliar ||= UNFAMILIAR.includes(concern);
    if (!(isVouchedFor && UNFAMILIAR.includes(concern))) inquiry.flag(concern, subject);
  };

  const name = posix.basename(path);
  // mkfs.ext4 and its like go by their family's name.
  const rule = ruleFor(PROGRAMS, name) ?? ruleFor(PROGRAMS, name.replace(/\..*/s, '.*'));
  if (!isLiteral(path)) flag('hides');
  if (!STANDARD_PATH.test(path)) flag('location', path);
  if (!rule) flag('program', path);
  else if (rule.tolerates !== 'anything') {
    inquiry.deeper(() => {
      judgeUse(setting, name, rule, args, flag);
      // A glob may become several words, of which the second can land where a file is read or written.
      const doubled = args.flatMap((arg) => (hasWildcard(arg) ? [arg, arg] : [arg]));
      if (doubled.length > args.length && rule.operands !== 'command') judgeUse(setting, name, rule, doubled, flag);
    });
  }

  // What is not understood may read any path that it is given.
  const paths = isUnfamiliar ? args.map((arg) => arg.replace(/^[^/]*[=@]/, '')) : [];
  for (const given of paths.filter((arg) => /^\S*\/\S*$/.test(arg) && !arg.includes('://'))) {
    for (const [concern, full] of judgePath(inquiry, folders, given, 'file')) inquiry.flag(concern, full);
  }
}
