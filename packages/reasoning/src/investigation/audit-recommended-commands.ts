import { auditCommand } from '@dod/command-audit';
import type { Config } from '@dod/config';
import { type Report, truncateEnd } from '@dod/investigation';
import { UNSAFE_COMMAND_PLACEHOLDER } from '../messages.ts';
import type { ModelConclusion } from './verify-claim.ts';

const MOST = 5;
const LONGEST = 400;

const isAllowed = (command: string, config: Config): boolean =>
  auditCommand(command, config.command_audit).verdict === 'allow';

/** Removes unsafe commands in backticks, because a reader may paste them. A single word there is a name, and stays. */
export const removeUnsafeCommands = (prose: string, config: Config): string =>
  prose.replace(/(?<!`)`+([^`]+)`+/g, (span, code: string) =>
    /\s/.test(code.trim()) && !isAllowed(code, config) ? UNSAFE_COMMAND_PLACEHOLDER[config.language] : span,
  );

/** Drops the command of a recommendation unless the audit finds it read-only. */
export function auditRecommendations(
  given: ModelConclusion['recommendations'],
  config: Config,
): Report['recommendations'] {
  return given.slice(0, MOST).map(({ action, command }, index) => {
    const isKept = command && command.length <= LONGEST && isAllowed(command, config);
    const note = command?.trim() && !isKept ? ` ${UNSAFE_COMMAND_PLACEHOLDER[config.language]}` : '';
    return {
      priority: index === 0 ? 'high' : 'medium',
      action: truncateEnd(removeUnsafeCommands(action, config), LONGEST) + note,
      ...(isKept && { command }),
    };
  });
}
