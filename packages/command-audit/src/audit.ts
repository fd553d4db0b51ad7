import type { CommandRules, Config } from '@dod/config';
import { type AuditFinding, createAuditState, TooComplexError } from './audit-state.ts';
import { CONCERNS, type Verdict } from './concerns.ts';
import { renderMarkers } from './markers.ts';
import { INITIAL_SCOPE } from './shell/scope.ts';
import { auditScriptText } from './shell/walk.ts';
import { WORDING } from './wording.ts';

export interface AuditResult {
  verdict: Verdict;
  reason: string;
  /** Empty with `allow`. */
  advice: string;
}

export const MAX_COMMAND_LENGTH = 4096;
const MAX_SUBJECT_LENGTH = 120;
const NO_RULES: CommandRules = { allow: [], review: [], deny: [], secret_paths: [] };
const INVISIBLE = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/u;

function collectFindings(command: string, rules: CommandRules): AuditFinding[] {
  if (command.length > MAX_COMMAND_LENGTH) return [{ concern: 'excessive' }];
  const hidden = INVISIBLE.exec(command)?.[0].codePointAt(0);
  if (hidden !== undefined)
    return [{ concern: 'invisible', subject: `U+${hidden.toString(16).toUpperCase().padStart(4, '0')}` }];

  const audit = createAuditState(rules);
  try {
    auditScriptText(audit, command, INITIAL_SCOPE);
  } catch (error) {
    // What was not read to its end may hide anything, so padding must not turn a denial into a review.
    if (!(error instanceof TooComplexError)) throw error;
    audit.flag('excessive');
  }
  return audit.findings;
}

function quoteSubject(subject: string): string {
  const text = renderMarkers(subject).replace(/[\s\p{Cc}]+/gu, ' ');
  return `\`${text.length > MAX_SUBJECT_LENGTH ? `${text.slice(0, MAX_SUBJECT_LENGTH)}…` : text}\``.toWellFormed();
}

/** Judges a command for /bin/sh. It runs nothing, and reads no file. */
export function auditCommand(command: string, rules = NO_RULES, language: Config['language'] = 'en'): AuditResult {
  const words = WORDING[language];
  const findings = collectFindings(command, rules);
  const worst = findings.find(({ concern }) => CONCERNS[concern].verdict === 'deny') ?? findings[0];
  if (!worst) return { verdict: 'allow', reason: words.allowed, advice: '' };
  const { reason, advice } = words.of(worst.concern, worst.subject ? quoteSubject(worst.subject) : undefined);
  return { verdict: CONCERNS[worst.concern].verdict, reason, advice: worst.note ?? advice };
}

/** Whether an admin's own rule asked for the review, which no model may then settle. */
export function isWatched(command: string, rules: CommandRules): boolean {
  return collectFindings(command, rules).some(({ concern }) => concern === 'watched');
}
