import type { Command } from 'commander';
import { translate } from '../language.ts';
import type { AuditOptions } from './audit.ts';

export function addAuditCommand(program: Command): void {
  program
    .command('audit')
    .description(
      translate(
        'Say whether a shell command may run on a node: allow, review or deny. It runs nothing',
        '判断 shell 命令能否在节点上执行：允许、需审核或禁止。不会执行任何命令',
      ),
    )
    .argument(
      '<command...>',
      translate(
        "after --, as one argument: dod audit -- 'df -h | sort -k5'",
        "写在 -- 之后，作为一个参数：dod audit -- 'df -h | sort -k5'",
      ),
    )
    .option(
      '--config <file>',
      translate('the configuration file, for the rules in command_audit', '配置文件，用于读取 command_audit 中的规则'),
    )
    .option('--json', translate('print {verdict, reason, advice}', '输出 {verdict, reason, advice}'))
    .action(async (words: string[], options: AuditOptions) =>
      (await import('./audit.ts')).runAuditCommand(words, options),
    );
}
