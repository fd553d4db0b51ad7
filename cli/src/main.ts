#!/usr/bin/env node
import manifest from '../../package.json' with { type: 'json' };
import { chooseLanguage } from './choose-language.ts';
import { localizeError, translate } from './language.ts';

/** Every command's errors end here. A message names the cause and the next step, so a stack would only bury it. */
async function fail(error: unknown): Promise<void> {
  const { prefixLines, writeLines } = await import('./terminal-output.ts');
  const stack = process.env.DOD_LOG_LEVEL === 'debug' && error instanceof Error && error.stack;
  writeLines(
    prefixLines('', translate(`Error: ${stack || localizeError(error)}`, `错误：${stack || localizeError(error)}`)),
    process.stderr,
  );
  process.exit(1);
}

// A reader such as head closes the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || void fail(error));
process.on('uncaughtException', (error) => void fail(error));

async function runCommand(): Promise<void> {
  chooseLanguage(process.argv.slice(2), process.env);
  // The commands load only now, because some of their messages are constants.
  const { createProgram } = await import('./program.ts');
  await createProgram(manifest.version).parseAsync();
}

await runCommand().catch(fail);
