export {
  type ConfirmationButton,
  decodeConfirmationButton,
  decodeIncidentButton,
  type IncidentButton,
} from './button-encoding.ts';
export {
  type BotJoinedGroupCallback,
  botJoinedGroupCallbackSchema,
  type ChatCallback,
  type ChatCallbackParser,
  chatCallbackSchema,
  type IncomingChatMessage,
} from './chat-callback.ts';
export {
  CARD_SIZE_LIMITS,
  type CardContent,
  type ChatBot,
  type ChatClient,
  ChatError,
  type ChatRecipient,
  createRateLimit,
  getChatErrorKind,
  MAX_CHAT_MESSAGE_BYTES,
  type RateLimit,
} from './chat-client.ts';
export { type PagerdutyAction, pagerdutyActionSchema, parsePagerdutyCallback } from './pagerduty/callback.ts';
export * from './pagerduty/dedup-keys.ts';
export { fetchFromPagerdutyApi, fetchPagerdutyDedupKeys, fetchPagerdutyUserEmail } from './pagerduty/rest-api.ts';
export { createSeatalkBot } from './seatalk/bot.ts';
export { createSeatalkCallbackParser } from './seatalk/callback.ts';
export { createSeatalkWebhookClient } from './seatalk/webhook-client.ts';
export { createEmailClient } from './send-only/email.ts';
export { GROUP_BOT_CLIENT_FACTORIES } from './send-only/index.ts';
export { neutralizeMarkup } from './send-only/neutralize-markup.ts';
export { createSlackBot } from './slack/bot.ts';
export { createSlackCallbackParser, parseSlackEnvelope } from './slack/callback.ts';
export { fetchSlackMemberEmail } from './slack/member-email.ts';
export { checkSlackAppToken, runSlackSocketMode } from './slack/socket-mode.ts';
export { joinLinesWithinLimit, splitTextByBytes, truncate, truncateBytes } from './truncate.ts';
export { parseJsonBody } from './verify-callback.ts';
