import { recordMessages } from '@dod/answers';
import type { ChatCallback, IncomingChatMessage } from '@dod/channels';
import { type MessageIntent, parseBareIncidentId, parseMessage } from '@dod/questions';
import { errorMessage, hasChinese, joinTexts, Outage, Refusal, SECOND_MS, untranslatedText } from '@dod/runtime';
import { answerChatQuestion } from './answer-question.ts';
import { dropIfForAnotherBot, mayBeForAnotherBot } from './bot-mentions.ts';
import { handleCardButtonClick } from './card-button-clicks.ts';
import { changeOnCallOverride } from './change-on-call-override.ts';
import {
  claimChatExchange,
  findIncompleteCommand,
  findLastIncidentId,
  findReferencedCard,
  finishChatExchange,
} from './chat-exchange-store.ts';
import type { ChatContext, ChatReply, ChatTurn } from './chat-turn.ts';
import { executeChatCommand } from './execute-incident-command.ts';
import { type OnCallOverrideIntent, parseOnCallOverrideIntent } from './intents/parse-on-call-override.ts';
import { messages } from './messages/replies.ts';
import { detectPostmortemNote, type PostmortemIntent, recordPostmortemNote } from './postmortem-notes.ts';
import { detectRunIntent, handleRunInteraction, type RunInteraction } from './runs/chat-dialogue.ts';
import { findSenderEmail } from './user-identity.ts';

/** A card is recorded just after it is sent, so a click may come first. */
const CARD_GRACE = 3 * SECOND_MS;

async function detectIntent(
  context: ChatContext,
  callback: IncomingChatMessage,
): Promise<MessageIntent | PostmortemIntent> {
  const incidentId = parseBareIncidentId(callback.text);
  const awaiting = incidentId && (await context.store.query((db) => findIncompleteCommand(db, callback)));
  if (awaiting) return { ...awaiting, name: undefined, incidentId };
  const intent = parseMessage(callback.text, callback.isAddressed || callback.bots.length > 0);
  return (await detectPostmortemNote(context, callback, intent, () => findThreadIncident(context, callback))) ?? intent;
}

async function findThreadIncident({ store, clock }: ChatContext, callback: ChatCallback): Promise<string | undefined> {
  const card = await store.query((db) => findReferencedCard(db, callback));
  if (card) return card.incidentId;
  if (callback.kind === 'message') return store.query((db) => findLastIncidentId(db, callback));
  if (Math.abs(clock().getTime() - callback.sentAt) < CARD_GRACE)
    throw new Outage('The clicked card is not on record yet.');
  return undefined;
}

async function respond(
  turn: ChatTurn,
  intent: MessageIntent | PostmortemIntent | RunInteraction | OnCallOverrideIntent | { kind: 'click'; value: string },
): Promise<ChatReply> {
  if (intent.kind === 'run') return handleRunInteraction(turn, intent);
  if (intent.kind === 'override') return changeOnCallOverride(turn, intent);
  if (intent.kind === 'click') return handleCardButtonClick(turn, intent.value);
  if (intent.kind === 'account') return recordPostmortemNote(turn, intent);
  if (intent.kind === 'unknown' || intent.kind === 'mention') return answerChatQuestion(turn, 'query');
  if (intent.kind === 'question') return answerChatQuestion(turn, intent.mode, intent.question);
  const isDoubtful = turn.callback.kind === 'message' && mayBeForAnotherBot(turn.callback);
  return isDoubtful ? { lines: [recordMessages.onlyMentioned(intent.kind)] } : executeChatCommand(turn, intent);
}

/** Turns an error into a reply. Nothing is retried, because the person would not know that it ran later. */
function explainError({ log }: ChatTurn, error: unknown): ChatReply {
  if (error instanceof Refusal) return { lines: [messages.refused(error)] };
  if (error instanceof Outage) return { lines: [messages.unconfirmed(untranslatedText(error.message))] };
  log.error({ err: error }, 'failed to answer in a chat');
  return { lines: [messages.unconfirmed(messages.seeTheLog)] };
}

export async function handleChatCallback(context: ChatContext, given: ChatCallback): Promise<void> {
  const { config, log } = context;
  const callback = await dropIfForAnotherBot(context, given);
  if (!callback) return;
  const isForUs = callback.kind === 'message' && callback.isAddressed && !mayBeForAnotherBot(callback);
  const intent =
    (isForUs ? parseOnCallOverrideIntent(callback.text) : undefined) ??
    (await detectRunIntent(context, callback)) ??
    (callback.kind === 'click' ? callback : await detectIntent(context, callback));
  const isOverheard = callback.kind === 'message' && !callback.isAddressed;
  if (isOverheard && intent.kind === 'unknown') return;

  const language =
    callback.kind === 'message' && hasChinese(callback.text)
      ? 'zh-CN'
      : ((intent.kind === 'run' ? intent.language : undefined) ?? config.language);
  const reply = (answer: ChatReply): Promise<void> => finishChatExchange(context, callback, answer, language);
  const email = await findSenderEmail(config, callback).catch((error: unknown) => new Error(errorMessage(error)));
  if (email === undefined) {
    log.warn({ channel: callback.channel, kind: callback.kind }, 'ignored someone from outside the organisation');
    if (callback.kind === 'click' && !callback.isDirect) await reply({ lines: [messages.outsider] });
    return;
  }

  const threadIncidentId = intent.kind === 'run' ? undefined : await findThreadIncident(context, callback);
  const claimed = await claimChatExchange(context, callback);
  if (claimed === 'answered') return;
  // An interrupted attempt may already have acted, and escalating twice would wake two people.
  if (claimed === 'cut short') return reply({ lines: [messages.unconfirmed(messages.interrupted)] });
  if (email instanceof Error) return reply({ lines: [messages.unidentified(email.message)] });

  const turn = { ...context, callback, email, language, threadIncidentId };
  const answer = await respond(turn, intent).catch((error: unknown) => explainError(turn, error));
  // Several people share a group, so an answer to a click says whose it was.
  const clicker = callback.kind === 'click' && !callback.isDirect && untranslatedText(email);
  await reply({
    ...answer,
    lines: [joinTexts([clicker, joinTexts(answer.lines, untranslatedText('\n'))], untranslatedText(': '))],
  });
  log.info(
    { channel: callback.channel, by: email, intent: intent.kind, incident: answer.incidentId ?? threadIncidentId },
    'answered',
  );
}
