import type { Command } from 'commander';
import type { ApiCommandOptions } from './api-client.ts';

export const INCIDENT_ID_HELP = 'the incident: INC-42, or 42';

/** Adds a top-level command that talks to the API. */
export type ApiCommandRegistrar = (usage: string, description: string) => Command;

export function addApiCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print JSON')
    .option('--data-dir <folder>', 'the data folder of the local dod up');
}

/** Loads a command's code only when it runs, and calls it with its options (its parents' too) and arguments. */
export function createLazyCommandAction<Given extends ApiCommandOptions, Arguments extends unknown[]>(
  load: () => Promise<(options: Given, ...given: Arguments) => Promise<void>>,
): (this: Command) => Promise<void> {
  return async function () {
    await (await load())(this.optsWithGlobals<Given>(), ...(this.processedArgs as Arguments));
  };
}
