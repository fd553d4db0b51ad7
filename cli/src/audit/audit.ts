import { auditCommand } from '@dod/command-audit';
import { print, styled } from '../daily/terminal.ts';
import { variable } from '../operate/environment.ts';

export interface Options {
  config?: string;
  json?: boolean;
}

const STYLES = { allow: 'green', review: 'yellow', deny: 'red' } as const;

/** Several words are joined, as ssh joins them. */
export async function audit(words: string[], options: Options): Promise<void> {
  const file = options.config ?? variable('DOD_CONFIG');
  const config = file ? await (await import('@dod/config')).loadConfig(file) : undefined;
  const result = auditCommand(words.join(' '), config?.command_audit, config?.language);
  const { verdict, reason, advice } = result;
  print(options, result, () => [styled(STYLES[verdict], `${verdict}: ${reason}`), ...(advice ? [advice] : [])]);
}
