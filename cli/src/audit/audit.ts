import { auditCommand } from '@dod/command-audit';
import { optionalConfig } from '../optional-config.ts';
import { print, styled } from '../terminal.ts';

export interface Options {
  config?: string;
  json?: boolean;
}

const STYLES = { allow: 'green', review: 'yellow', deny: 'red' } as const;

/** Several words are joined, as ssh joins them. */
export async function audit(words: string[], options: Options): Promise<void> {
  const config = await optionalConfig(options);
  const result = auditCommand(words.join(' '), config?.command_audit, config?.language);
  const { verdict, reason, advice } = result;
  print(options, result, () => [styled(STYLES[verdict], `${verdict}: ${reason}`), ...(advice ? [advice] : [])]);
}
