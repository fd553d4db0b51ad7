// What every chat can be asked to do. All text is plain: a chat shows it as it is, and it mentions nobody.
import type { ConfirmationButton, IncidentButton } from './button-encoding.ts';

/** `user` is the chat's own id of a person: a SeaTalk employee code, or a Slack member id. */
export type ChatRecipient = { group: string } | { user: string } | { email: string };

/** The tightest limits among the chats. Content within them is shown whole by each. */
export const CARD_SIZE_LIMITS = { title: 120, sections: 5, section: 1000, buttons: 5 } as const;
export const MAX_CHAT_MESSAGE_BYTES = 3200;

export interface CardContent {
  title: string;
  sections: string[];
  /** A PNG, which is drawn only for a chat that takes one inside a card. The sections must do without it. */
  picture?: { afterSection: number; draw(): Buffer } | undefined;
  buttons: ((IncidentButton | ConfirmationButton) & { label: string })[];
  link: { label: string; url: string };
}

export interface OutgoingTextMessage {
  text: string;
  /** The email addresses of the people to notify. */
  mentions?: string[];
  threadId?: string | null;
}

interface CardAddress {
  chatId: string;
  messageId: string;
}

/** Calls may come `burst` at once, and then one each `everyMs`. Limits with the same name are one limit. */
export interface RateLimit {
  name: string;
  burst: number;
  everyMs: number;
}

/** Every call throws a `ChatError` when the chat turns it down, and ends when the signal is aborted. */
export interface ChatClient {
  sendLimits(to: ChatRecipient): RateLimit[];
  sendText(to: ChatRecipient, text: OutgoingTextMessage, signal: AbortSignal): Promise<void>;
  /** Absent where messages cannot be edited or clicked. */
  cards?: {
    updateLimits: RateLimit[];
    send(to: ChatRecipient, content: CardContent, signal: AbortSignal, threadId?: string | null): Promise<CardAddress>;
    update(card: CardAddress, content: CardContent, signal: AbortSignal): Promise<void>;
  };
}

export interface ChatBot extends Required<ChatClient> {
  /** Checks the credentials without sending a message. */
  check(signal: AbortSignal): Promise<unknown>;
}

/** `away`: try again later. `refused`: it will never take this for this recipient. `gone`: no such card or thread. */
export type ChatErrorKind = 'away' | 'refused' | 'gone';

export class ChatError extends Error {
  override readonly name = 'ChatError';
  readonly kind: ChatErrorKind;
  readonly retryAfterMs: number | undefined;

  constructor(kind: ChatErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

export function getChatErrorKind(error: unknown): ChatErrorKind {
  return error instanceof ChatError ? error.kind : 'away';
}

/** Stays under `max` calls in any window. A share may go at once, and the rest, up to 98%, is spread evenly. */
export function createRateLimit(name: string, max: number, windowMs: number, atOnce = 0.3): RateLimit {
  return { name, burst: Math.floor(max * atOnce), everyMs: Math.ceil(windowMs / (max * (0.98 - atOnce))) };
}
