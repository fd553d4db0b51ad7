// The commands for tokens and dead letters.
import { type Command } from 'commander';
import { translate } from '../language.ts';
import { addApiCommand, createLazyCommandAction } from './define-command.ts';

export function addTokenCommands(token: Command): void {
  addApiCommand(token, 'create', translate('Create a token, and print it this once', '创建令牌，只显示这一次'))
    .argument('<name>', translate('who acts with it, such as oncall@example.com', '使用者，例如 oncall@example.com'))
    .option('--role <role>', translate('viewer, operator or admin', 'viewer、operator 或 admin'), 'viewer')
    .option('--expires <duration>', translate('such as 90d (default: never)', '例如 90d（默认：永不过期）'))
    .action(createLazyCommandAction(async () => (await import('./api-tokens.ts')).createToken));
  addApiCommand(token, 'list', translate('List the tokens', '列出令牌')).action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).listTokens),
  );
  addApiCommand(token, 'revoke <id>', translate('Revoke a token', '吊销令牌')).action(
    createLazyCommandAction(async () => (await import('./api-tokens.ts')).revokeToken),
  );
}

export function addDeadLetterCommands(letters: Command): void {
  letters.action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).listDeadLetters));
  addApiCommand(letters, 'replay [ids...]', translate('Send messages again', '重发消息'))
    .option('--all', translate('every one, oldest first', '全部，从最早的开始'))
    .action(createLazyCommandAction(async () => (await import('./dead-letters.ts')).replayDeadLetters));
}
