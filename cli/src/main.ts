#!/usr/bin/env node
import { errorMessage } from '@dod/runtime';
import manifest from '../../package.json' with { type: 'json' };
import { createProgram } from './program.ts';

/** Every command's errors end here. A message names the cause and the next step, so a stack would only bury it. */
async function fail(error: unknown): Promise<void> {
  const { writeLines: write } = await import('./terminal-output.ts');
  const stack = process.env.DOD_LOG_LEVEL === 'debug' && error instanceof Error && error.stack;
  write(`Error: ${stack || errorMessage(error)}`.trimEnd().split('\n'), process.stderr);
  process.exit(1);
}

// A reader such as head closes the pipe early, which is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => error.code === 'EPIPE' || void fail(error));
process.on('uncaughtException', (error) => void fail(error));
await createProgram(manifest.version).parseAsync().catch(fail);
