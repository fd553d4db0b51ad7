// Tells a command from a question, with no knowledge of the conversation or the cluster.
import { chooseQuery } from './choose-query.ts';
import { asksForFix } from './commands/asks-for-fix.ts';
import { type IncidentCommand, incidentCommandSchema } from './commands/incident-command.ts';
import { findMentionedCommand, INCIDENT_ID_PATTERN, parseIncidentCommand } from './commands/parse-incident-command.ts';
import { readSentence } from './read-sentence.ts';
import type { ConversationSubject } from './subject.ts';
import { tokenizeQuestion } from './tokenize.ts';

/** A `mention` speaks of a command without giving it: a question, a negation or a condition. */
export type MessageIntent =
  | IncidentCommand
  | { kind: 'question'; mode: 'ask' | 'query'; question: string }
  | { kind: 'mention'; command: IncidentCommand['kind'] }
  | { kind: 'unknown' };

export const isIncidentCommand = (intent: MessageIntent): intent is IncidentCommand =>
  incidentCommandSchema.shape.kind.safeParse(intent.kind).success;

/** People in a thread mostly talk to each other. The bot joins in only for what opens as a question to it would. */
const FOR_THE_BOT =
  /^(?:help$|帮助$|(?:status|why|history|runbook|diagnose|who(?: is|'s) on)\b|(?:what|how|has|is)\b.*\?$|状态|为什么|为啥|诊断|历史|谁.?值班|(?:什么|怎么|以前|有没有).*[?吗因事]$)/i;

/** A message with this prefix is a question, whatever it holds, and the prefix chooses the mode. */
const OPEN_QUESTION = /^(ask|query|提问|查询)[ :]+(\S.*)/i;

/** A statement such as "the disk was full" has none of these. */
const ASKING =
  /^(?:why|what|which|how|who|count|any|look|diagnose|status|progress|history|duty|help|greeting|runbook|define|happened|impact|incidentId)$/;

/** One line, with full-width forms made plain, and without emoji, a leading slash or a full stop. */
export function normaliseMessage(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/[‘’]/g, "'")
    .replace(/[\s\p{Cf}`。!]|[👍🙏👀✅]|\p{Emoji_Modifier}/gu, ' ')
    .replace(/ +/g, ' ')
    .trim()
    .replace(/^(?:\/|@(?!all\b)[\w-]+ )|\.{1,3}$/gi, '');
}

export function parseMessage(given: string, isAddressed: boolean): MessageIntent {
  const text = normaliseMessage(given);
  const [, word, question] = (isAddressed && OPEN_QUESTION.exec(text)) || [];
  if (word && question) return { kind: 'question', mode: /ask|提问/i.test(word) ? 'ask' : 'query', question };
  const command = parseIncidentCommand(text, isAddressed);
  if (command) return command;
  if (!isAddressed && !FOR_THE_BOT.test(text)) return { kind: 'unknown' };
  const { tokens } = readSentence(text, new Map());
  const { query, unexplained } = chooseQuery(tokens, { previous: undefined, hasPlace: false });
  const isAsked = query && (/[?吗]/.test(text) || asksForFix(text) || tokens.some(({ type }) => ASKING.test(type)));
  const mentioned = findMentionedCommand(text);
  if (mentioned && (!isAsked || unexplained.some(({ type }) => type === 'command' || type === 'resolve')))
    return { kind: 'mention', command: mentioned };
  if (!isAsked) return { kind: 'unknown' };
  return { kind: 'question', mode: /^(?:diagnosis|fix|impact)$/.test(query.intent) ? 'ask' : 'query', question: text };
}

/** The command that a message gives, or completes with the id that the last answer asked for. */
export function findTypedCommand(text: string, { awaiting }: ConversationSubject = {}): IncidentCommand | undefined {
  const incidentId = parseBareIncidentId(text);
  if (awaiting && incidentId) return { ...awaiting, name: undefined, incidentId };
  return parseIncidentCommand(normaliseMessage(text), true);
}

export const asksAllClusters = (question: string): boolean =>
  tokenizeQuestion(question, new Set()).some(({ type }) => type === 'allClusters');

/** The incident, when the text is nothing but its name or number. */
export function parseBareIncidentId(given: string): string | undefined {
  const number = normaliseMessage(given).replace(INCIDENT_ID_PATTERN, '$1');
  return /^\d{1,15}$/.test(number) ? `INC-${number}` : undefined;
}
