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
  callback,
  type GroupJoin,
  joining,
} from './callback.ts';
export {
  type Bot,
  CARD_LIMITS,
  type CardContent,
  type ChatClient,
  ChatError,
  getChatErrorKind,
  MAX_MESSAGE_BYTES,
  type RateLimit,
  type Target,
} from './chat-client.ts';
export { seatalkBot } from './seatalk/bot.ts';
export { createSeatalkCallbackParser } from './seatalk/callback.ts';
export { createSeatalkWebhookClient } from './seatalk/webhook-client.ts';
export { slackBot } from './slack/bot.ts';
export { createSlackCallbackParser } from './slack/callback.ts';
export { fetchSlackEmail } from './slack/people.ts';
export { fitLines, splitText, truncate, truncateBytes } from './truncate.ts';
export { parseJsonBody } from './verify-request.ts';
