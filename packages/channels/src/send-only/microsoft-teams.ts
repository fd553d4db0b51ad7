import { MINUTE_MS } from '@dod/runtime';
import * as z from 'zod';
import { type ChatClient, createRateLimit } from '../chat-client.ts';
import { postToChat } from '../post-to-chat.ts';
import type { GroupBotSettings } from './group-bot.ts';
import { insertMentionedNames, isDashboardLink, preventAutoLinks } from './neutralize-markup.ts';

/** Each line is a `TextRun`, which is the one element that renders no Markdown. */
function formatCard(text: string, publicUrl: string): object {
  const lines = preventAutoLinks(text, publicUrl).split('\n');
  const body = lines.flatMap((line, index) => {
    if (line === '') return [];
    const link = isDashboardLink(line, publicUrl) && { selectAction: { type: 'Action.OpenUrl', url: line } };
    const run = { type: 'TextRun', text: line, ...(index === 0 && { weight: 'Bolder' }), ...link };
    return { type: 'RichTextBlock', spacing: lines[index - 1] === '' ? 'Medium' : 'None', inlines: [run] };
  });
  const $schema = 'http://adaptivecards.io/schemas/adaptive-card.json';
  return { $schema, type: 'AdaptiveCard', version: '1.2', msteams: { width: 'full' }, body };
}

/** A Teams workflow that posts to a channel when it gets a webhook request. */
export function createMicrosoftTeamsClient({ url, publicUrl }: GroupBotSettings): ChatClient {
  return {
    // The workflow answers before it posts, so a message past the limit would be lost unseen.
    sendLimits: () => [createRateLimit('send', 25, 5 * MINUTE_MS, 0.5)],
    async sendText(_to, message, signal) {
      const content = formatCard(insertMentionedNames(message), publicUrl);
      const attachments = [{ contentType: 'application/vnd.microsoft.card.adaptive', contentUrl: null, content }];
      await postToChat('Teams', z.unknown(), { url, body: { type: 'message', attachments }, signal });
    },
  };
}
