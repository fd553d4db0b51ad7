#!/usr/bin/env node
import { errorMessage } from '@dod/runtime';
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addApiCommands } from './api-commands/index.ts';
import { addAuditCommand } from './audit/index.ts';
import { addDiagnoseCommand } from './diagnose/index.ts';
import { addServerCommands } from './server-commands/index.ts';

const program = new Command('dod')
  .description('From an alert to its root cause, an approved fix and a check that it worked')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how it is used.');

program.commandsGroup('Running dod-agent:');
addServerCommands(program);
program.commandsGroup('With no server:');
addDiagnoseCommand(program);
addAuditCommand(program);
addApiCommands(program);

/** Every command's errors end here. A message names the cause and the next step, so a stack would only bury it. */
async function fail(error: unknown): Promise<void> {
  const { writeLines: write } = await import('./terminal.ts');
  const stack = process.env.DOD_LOG_LEVEL === 'debug' && error instanceof Error && error.stack;
  write(`Error: ${stack || errorMessage(error)}`.trimEnd().split('\n'), process.stderr);
  process.exit(1);
}

// A reader such as head closes the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || void fail(error));
process.on('uncaughtException', (error) => void fail(error));
await program.parseAsync().catch(fail);
