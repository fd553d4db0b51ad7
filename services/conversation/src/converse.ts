import type { Callback } from '@dod/channels';
import { hasChinese, joinTexts, messageOf, Outage, Refusal, SECOND, verbatim } from '@dod/runtime';
import { type Telling, takeDown, tellingIn } from './accounts.ts';
import { mayBeForAnother, unlessForAnother } from './addressee.ts';
import { ANSWERS } from './answers/index.ts';
import { openQuestion } from './answers/open.ts';
import { click } from './clicks.ts';
import { awaitingCommand, cardOf, claim, finish, lastTopic } from './exchanges.ts';
import { inquiryByModel } from './intents/by-model.ts';
import { type Intent, isCommand } from './intents/intent.ts';
import { onlyIncidentIn, understand } from './intents/understand.ts';
import { messages } from './messages/replies.ts';
import { obey } from './obey.ts';
import { emailOf } from './people.ts';
import { type AboutRun, aboutRun, attend } from './runs/in-chat.ts';
import type { Answer, Setting, Turn } from './turn.ts';

/** A card is recorded just after it is sent, so a click may come first. */
const CARD_GRACE = 3 * SECOND;

async function intentOf(setting: Setting, callback: Callback & { kind: 'message' }): Promise<Intent | Telling> {
  const incidentId = onlyIncidentIn(callback.text);
  const awaiting = incidentId && (await setting.store.query((db) => awaitingCommand(db, callback)));
  if (awaiting) return { ...awaiting, name: undefined, incidentId };
  const intent = understand(callback.text, callback.isAddressed || callback.bots.length > 0);
  return (await tellingIn(setting, callback, intent, () => topicOf(setting, callback))) ?? intent;
}

async function topicOf({ store, clock }: Setting, callback: Callback): Promise<string | undefined> {
  const card = await store.query((db) => cardOf(db, callback));
  if (card) return card.incidentId;
  if (callback.kind === 'message') return store.query((db) => lastTopic(db, callback));
  if (Math.abs(clock().getTime() - callback.sentAt) < CARD_GRACE)
    throw new Outage('The clicked card is not on record yet.');
  return undefined;
}

async function respond(
  turn: Turn,
  intent: Intent | Telling | AboutRun | { kind: 'click'; value: string },
): Promise<Answer> {
  if (intent.kind === 'run') return attend(turn, intent);
  if (intent.kind === 'click') return click(turn, intent.value);
  if (intent.kind === 'account') return takeDown(turn, intent);
  if (intent.kind === 'unknown') {
    const guess = turn.callback.kind === 'message' && (await inquiryByModel(turn, turn.callback.text));
    return guess ? respond(turn, guess) : openQuestion(turn, 'query', [messages.notUnderstood]);
  }
  if (intent.kind === 'question') return openQuestion(turn, intent.mode, [], intent);
  if (intent.kind === 'mention') return { lines: [messages.onlyMentioned(intent.command)] };
  if (!isCommand(intent)) return ANSWERS[intent.kind](turn, intent);
  const isDoubtful = turn.callback.kind === 'message' && mayBeForAnother(turn.callback);
  return isDoubtful ? { lines: [messages.onlyMentioned(intent.kind)] } : obey(turn, intent);
}

/** Someone is waiting, so trouble is an answer too. Nothing is tried again behind their back. */
function explain({ log }: Turn, error: unknown): Answer {
  if (error instanceof Refusal) return { lines: [messages.refused(error)] };
  if (error instanceof Outage) return { lines: [messages.unconfirmed(verbatim(error.message))] };
  log.error({ err: error }, 'failed to answer in a chat');
  return { lines: [messages.unconfirmed(messages.seeTheLog)] };
}

export async function converse(setting: Setting, given: Callback): Promise<void> {
  const { config, log } = setting;
  const callback = await unlessForAnother(setting, given);
  if (!callback) return;
  const intent =
    (await aboutRun(setting, callback)) ?? (callback.kind === 'click' ? callback : await intentOf(setting, callback));
  const isOverheard = callback.kind === 'message' && !callback.isAddressed;
  if (isOverheard && intent.kind === 'unknown') return;

  const language =
    callback.kind === 'message' && hasChinese(callback.text)
      ? 'zh-CN'
      : ((intent.kind === 'run' ? intent.language : undefined) ?? config.language);
  const reply = (answer: Answer): Promise<void> => finish(setting, callback, answer, language);
  const email = await emailOf(config, callback).catch((error: unknown) => new Error(messageOf(error)));
  if (email === undefined) {
    log.warn({ channel: callback.channel, kind: callback.kind }, 'ignored someone from outside the organisation');
    if (callback.kind === 'click' && !callback.isDirect) await reply({ lines: [messages.outsider] });
    return;
  }

  const topic = intent.kind === 'run' ? undefined : await topicOf(setting, callback);
  const claimed = await claim(setting, callback);
  if (claimed === 'answered') return;
  // It may have acted before it was cut short, and to escalate twice is to wake two people.
  if (claimed === 'cut short') return reply({ lines: [messages.unconfirmed(messages.cutShort)] });
  if (email instanceof Error) return reply({ lines: [messages.unidentified(email.message)] });

  const turn = { ...setting, callback, email, language, topic };
  const answer = await respond(turn, intent).catch((error: unknown) => explain(turn, error));
  // Several people share a group, so an answer to a click says whose it was.
  const clicker = callback.kind === 'click' && !callback.isDirect && verbatim(email);
  await reply({ ...answer, lines: [joinTexts([clicker, joinTexts(answer.lines, verbatim('\n'))], verbatim(': '))] });
  log.info(
    { channel: callback.channel, by: email, intent: intent.kind, incident: answer.incidentId ?? topic },
    'answered',
  );
}
