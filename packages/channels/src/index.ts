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
  getChatErrorKind,
  MAX_MESSAGE_BYTES,
  type RateLimit,
} from './chat-client.ts';
export { createSeatalkBot } from './seatalk/bot.ts';
export { createSeatalkCallbackParser } from './seatalk/callback.ts';
export { createSeatalkWebhookClient } from './seatalk/webhook-client.ts';
export { createSlackBot } from './slack/bot.ts';
export { createSlackCallbackParser } from './slack/callback.ts';
export { fetchSlackEmail } from './slack/people.ts';
export { fitLines, splitText, truncate, truncateBytes } from './truncate.ts';
export { parseJsonBody } from './verify-request.ts';
