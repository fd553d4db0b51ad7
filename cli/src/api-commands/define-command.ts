import type { Command } from 'commander';
import { type Translated, translate } from '../language.ts';
import type { ApiCommandOptions } from './api-client.ts';

export const INCIDENT_ID_HELP = translate('the incident: INC-42, or 42', '事件：INC-42 或 42');

/** Adds a top-level command that talks to the API. */
export type ApiCommandRegistrar = (usage: string, description: Translated) => Command;

export function addApiCommand(parent: Command, usage: string, description: Translated): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--json', translate('print JSON', '输出 JSON'))
    .option('--data-dir <folder>', translate('the data folder of the local dod up', '本机 dod up 的数据目录'));
}

/** Loads a command's code only when it runs, and calls it with its options (its parents' too) and arguments. */
export function createLazyCommandAction<Given extends ApiCommandOptions, Arguments extends unknown[]>(
  load: () => Promise<(options: Given, ...given: Arguments) => Promise<void>>,
): (this: Command) => Promise<void> {
  return async function () {
    await (await load())(this.optsWithGlobals<Given>(), ...(this.processedArgs as Arguments));
  };
}
