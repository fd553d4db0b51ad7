import type { CommandAuditRules } from '@dod/config';
import { joinTexts, type Language, text, untranslatedText } from '@dod/runtime';
import { renderMarkers } from './argument-markers.ts';
import { type AuditFinding, CommandTooComplexError, createAuditState } from './audit-state.ts';
import { type AuditVerdict, CONCERN_DEFINITIONS } from './concerns.ts';
import { auditScriptText } from './shell/audit-script.ts';
import { INITIAL_SHELL_SCOPE } from './shell/variable-scope.ts';

export interface AuditResult {
  verdict: AuditVerdict;
  reason: string;
  /** Empty with `allow`. */
  advice: string;
}

export const MAX_COMMAND_LENGTH = 4096;
const MAX_SUBJECT_LENGTH = 120;
const NO_RULES: CommandAuditRules = { allow: [], review: [], deny: [], secret_paths: [] };
const INVISIBLE = /(?![\t\n ])[\p{Cc}\p{Cf}\p{Cs}\p{Z}]/u;
const ALLOWED = text(
  'Every command in it only reads, and none reads credentials or sends data away.',
  '其中每条命令都是只读的，不读取凭据，也不向外发送数据。',
);

function collectFindings(command: string, rules: CommandAuditRules): AuditFinding[] {
  if (command.length > MAX_COMMAND_LENGTH) return [{ concern: 'excessive' }];
  const hidden = INVISIBLE.exec(command)?.[0].codePointAt(0);
  if (hidden !== undefined)
    return [{ concern: 'invisible', subject: `U+${hidden.toString(16).toUpperCase().padStart(4, '0')}` }];

  const audit = createAuditState(rules);
  try {
    auditScriptText(audit, command, INITIAL_SHELL_SCOPE);
  } catch (error) {
    // The unread rest may hide anything. Deny it, or padding a command would turn a denial into a review.
    if (!(error instanceof CommandTooComplexError)) throw error;
    audit.flag('excessive');
  }
  return audit.findings;
}

function quoteSubject(subject: string): string {
  const line = renderMarkers(subject).replace(/[\s\p{Cc}]+/gu, ' ');
  return `\`${line.length > MAX_SUBJECT_LENGTH ? `${line.slice(0, MAX_SUBJECT_LENGTH)}…` : line}\``.toWellFormed();
}

/** Audits a /bin/sh command without running it or reading any file. */
export function auditCommand(command: string, rules = NO_RULES, language: Language = 'en'): AuditResult {
  const findings = collectFindings(command, rules);
  const worst = findings.find(({ concern }) => CONCERN_DEFINITIONS[concern].verdict === 'deny') ?? findings[0];
  if (!worst) return { verdict: 'allow', reason: ALLOWED[language], advice: '' };
  const { verdict, reason, advice } = CONCERN_DEFINITIONS[worst.concern];
  const subject = worst.subject ? untranslatedText(`${quoteSubject(worst.subject)} `) : text('The command ', '该命令');
  const sentence = joinTexts([subject, reason, text('.', '。')], untranslatedText(''));
  return { verdict, reason: sentence[language], advice: worst.note ?? advice[language] };
}

/** Whether a `command_audit.review` rule matches. A model may not approve such a command. */
export function matchesReviewRule(command: string, rules: CommandAuditRules): boolean {
  return collectFindings(command, rules).some(({ concern }) => concern === 'watched');
}
