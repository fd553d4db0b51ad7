import { auditCommand } from '@dod/command-audit';
import { getLanguage, untranslated } from '../language.ts';
import { loadOptionalConfig } from '../optional-config.ts';
import { printResult, styleLine } from '../terminal-output.ts';
import { translateValue } from '../value-labels.ts';

export interface AuditOptions {
  config?: string;
  json?: boolean;
}

const STYLES = { allow: 'green', review: 'yellow', deny: 'red' } as const;

/** Audits the arguments as one command line, joined with spaces as ssh joins them. */
export async function runAuditCommand(words: string[], options: AuditOptions): Promise<void> {
  const config = await loadOptionalConfig(options);
  const result = auditCommand(words.join(' '), config?.command_audit, getLanguage());
  const { verdict, reason, advice } = result;
  printResult(options, result, () => [
    styleLine(STYLES[verdict], untranslated(`${translateValue(verdict)}: ${reason}`)),
    ...(advice ? [untranslated(advice)] : []),
  ]);
}
