import { Command } from 'commander';
import { addApiCommands } from './api-commands/index.ts';
import { addAuditCommand } from './audit/index.ts';
import { addDiagnoseCommand } from './diagnose/index.ts';
import { getOwnLanguage, translate } from './language.ts';
import { addServerCommands } from './server-commands/index.ts';
import { translateCommanderToChinese } from './translate-commander.ts';

/** `chooseLanguage` has read it already. Here it is only accepted, and shown in the help. */
function addLanguageOption(command: Command): void {
  command.option(
    '--language <code>',
    translate('en or zh-CN (default: DOD_LANGUAGE, or as configured)', 'en 或 zh-CN（默认：DOD_LANGUAGE，其次是配置）'),
  );
  command.commands.forEach(addLanguageOption);
}

export function createProgram(version: string): Command {
  const program = new Command('dod')
    .description(
      translate(
        'From an alert to its root cause, an approved fix and a check that it worked',
        '从告警到根因，再到经批准的修复和效果验证',
      ),
    )
    .version(version)
    .showHelpAfterError(translate('Add --help to see how it is used.', '加 --help 可查看用法。'));
  if (getOwnLanguage() === 'zh-CN') translateCommanderToChinese(program);

  program.commandsGroup(translate('Running dod-agent:', '运行 dod-agent：'));
  addServerCommands(program);
  program.commandsGroup(translate('With no server:', '无需服务器：'));
  addDiagnoseCommand(program);
  addAuditCommand(program);
  addApiCommands(program);
  addLanguageOption(program);

  // Set last, so that no command inherits it. --version is then free to be a procedure's parameter.
  return program.enablePositionalOptions();
}
