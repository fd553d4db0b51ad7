export {
  type ConfirmationButton,
  decodeConfirmation,
  decodeIncidentButton,
  type IncidentButton,
} from './button.ts';
export {
  type CallbackParser,
  type ChatCallback,
  type ChatMessage,
  chatCallbackSchema,
  type GroupJoin,
  groupJoinSchema,
} from './callback.ts';
export {
  CARD_LIMITS,
  type CardContent,
  type ChatBot,
  type ChatClient,
  ChatError,
  type ChatRecipient,
  createRateLimit,
  getChatErrorKind,
  MAX_MESSAGE_BYTES,
  type RateLimit,
} from './chat-client.ts';
export * from './pagerduty/alert-keys.ts';
export { type PagerdutyAction, pagerdutyActionSchema, parsePagerdutyCallback } from './pagerduty/callback.ts';
export { callPagerduty, fetchPagerdutyAlertKeys, fetchPagerdutyEmail } from './pagerduty/rest-api.ts';
export { createSeatalkBot } from './seatalk/bot.ts';
export { createSeatalkCallbackParser } from './seatalk/callback.ts';
export { createSeatalkWebhookClient } from './seatalk/webhook-client.ts';
export { createEmailClient } from './send-only/email.ts';
export { GROUP_BOT_CLIENTS } from './send-only/index.ts';
export { neutralizeMarkup } from './send-only/plain-text.ts';
export { createSlackBot } from './slack/bot.ts';
export { createSlackCallbackParser, parseSlackEnvelope } from './slack/callback.ts';
export { fetchSlackEmail } from './slack/people.ts';
export { checkSlackAppToken, holdSlackSocket } from './slack/socket-mode.ts';
export { fitLines, splitText, truncate, truncateBytes } from './truncate.ts';
export { parseJsonBody } from './verify-request.ts';
