import { Command } from 'commander';
import { addApiCommands } from './api-commands/index.ts';
import { addAuditCommand } from './audit/index.ts';
import { addDiagnoseCommand } from './diagnose/index.ts';
import { addServerCommands } from './server-commands/index.ts';

export function createProgram(version: string): Command {
  const program = new Command('dod')
    .description('From an alert to its root cause, an approved fix and a check that it worked')
    .version(version)
    .showHelpAfterError('Add --help to see how it is used.');

  program.commandsGroup('Running dod-agent:');
  addServerCommands(program);
  program.commandsGroup('With no server:');
  addDiagnoseCommand(program);
  addAuditCommand(program);
  addApiCommands(program);

  // Set last, so that no command inherits it. --version is then free to be a procedure's parameter.
  return program.enablePositionalOptions();
}
