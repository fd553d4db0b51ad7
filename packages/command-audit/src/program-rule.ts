// How the rules in programs/ describe a program.
import type { ConcernCode } from './concerns.ts';

/** One file, or everything below a folder. */
export type PathReadDepth = 'file' | 'tree';

/** What a command is known to print. */
export interface PredictedOutput {
  /** Each text that it may be, with spaces between its items. */
  texts: string[];
  /** Whether NULs end the items, in place of line breaks. */
  nul: boolean;
}

/** One use of a program, as a `check` sees it. */
export interface ProgramInvocation {
  args: string[];
  operands: string[];
  /** What is piped into it, if that is known. */
  input: PredictedOutput | undefined;
  has(options: string): boolean;
  values(options: string): string[];
  flag(this: void, concern: ConcernCode): void;
  auditRead(path: string, depth?: PathReadDepth): void;
  /** Audits a command that this one starts. Pass `folder` if it runs in a different one. */
  auditSubcommand(this: void, argv: string[], folder?: string): void;
  auditScript(text: string): void;
}

/**
 * Options are listed as they are typed: `-abc --long` is three letters and a word. One that is not listed needs a
 * review, so a rule that is incomplete errs on the safe side.
 */
export interface ProgramRule {
  /** Options with no value, or with one only after `=`. */
  flags?: string;
  values?: string;
  /** Options with a name and a value. */
  pairs?: string;
  /** Letters whose value, if any, is the rest of their word. */
  attached?: string;
  /** Options that are never allowed, however they are abbreviated. */
  refused?: Partial<Record<ConcernCode, string>>;
  /** `any`: every option that is not refused is harmless. `words`: `-abc` is one option. `own`: `check` reads them. */
  options?: 'any' | 'words' | 'own';
  /**
   * `files` are read. `names` may be globs, and `text` may not. A `command` ends the options. A pattern must fit each
   * operand. By default there may be none.
   */
  operands?: 'files' | 'names' | 'text' | 'command' | RegExp;
  /** Which arguments are safe: all of them, any that `check` accepts, or file names that look like options. */
  tolerates?: 'anything' | 'any value' | 'any file name';
  /** Subcommands, which inherit the options. */
  verbs?: ProgramRules;
  /** Applies to every use. */
  concern?: ConcernCode;
  check?(call: ProgramInvocation): void;
}

/** Each key lists names that share a rule. A bare concern applies whatever the arguments. */
export type ProgramRules = Record<string, ProgramRule | ConcernCode>;

export const splitWords = (text = ''): string[] => text.split(/\s+/).filter(Boolean);

export function findProgramRule(rules: ProgramRules, name: string): ProgramRule | undefined {
  const rule = Object.entries(rules).find(([names]) => splitWords(names).includes(name))?.[1];
  return typeof rule === 'string' ? { concern: rule, options: 'own', operands: 'names' } : rule;
}

export const DIGIT_FLAGS = '-0123456789';
export const ANY_ARGUMENTS_ALLOWED_RULE: ProgramRule = { tolerates: 'anything' };
export const TEXT_OPERANDS_RULE: ProgramRule = { operands: 'text' };
