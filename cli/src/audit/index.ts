import type { Command } from 'commander';
import type { AuditOptions } from './audit.ts';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description('Say whether a shell command may run on a node: allow, review or deny. It runs nothing')
    .argument('<command...>', "after --, as one argument: dod audit -- 'df -h | sort -k5'")
    .option('--config <file>', 'the configuration file, for the rules in command_audit')
    .option('--json', 'print {verdict, reason, advice}')
    .action(async (words: string[], options: AuditOptions) =>
      (await import('./audit.ts')).runAuditCommand(words, options),
    );
}
