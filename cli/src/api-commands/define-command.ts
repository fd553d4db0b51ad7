import type { Command } from 'commander';
import type { ClientOptions } from './client.ts';

export const INCIDENT_ID_HELP = 'the incident: INC-42, or 42';

export function addApiCommand(parent: Command, usage: string, description: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', 'print JSON')
    .option('--data-dir <folder>', 'the data folder of the local dod up');
}

/** Runs a command with its arguments, and with its options wherever on the line they stood. */
export function lazyAction<Given extends ClientOptions, Arguments extends unknown[]>(
  load: () => Promise<(options: Given, ...given: Arguments) => Promise<void>>,
): (this: Command) => Promise<void> {
  return async function () {
    await (await load())(this.optsWithGlobals<Given>(), ...(this.processedArgs as Arguments));
  };
}
