import { asksForFix } from '@dod/events';
import { parseInquiry } from './inquiries.ts';
import type { ChatIntent } from './intent.ts';
import { findMentionedCommand, INCIDENT_ID_PATTERN, parseIncidentCommand } from './parse-incident-command.ts';

/** People in a thread mostly talk to each other. The bot joins in only for what opens as a question to it would. */
const FOR_THE_BOT =
  /^(?:help$|帮助$|(?:status|why|history|runbook|diagnose|who(?: is|'s) on)\b|(?:what|how|has|is)\b.*\?$|状态|为什么|为啥|诊断|历史|谁.?值班|(?:什么|怎么|以前|有没有).*[?吗因事]$)/i;

/** A message with this prefix goes to the diagnose service, whatever it is about. */
const OPEN_QUESTION = /^(ask|query|提问|查询)[ :]+(\S.*)/i;

/** An incident has its plan already, so this is answered as a question about it. */
const FIX_THE_INCIDENT = /^(?:\w+ ){0,3}fix (?:it|this|that|inc-?\d+)\b/i;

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

export function parseIntent(given: string, isAddressed: boolean): ChatIntent {
  const text = normaliseMessage(given);
  const [, word, question] = (isAddressed && OPEN_QUESTION.exec(text)) || [];
  if (word && question) return { kind: 'question', mode: /ask|提问/i.test(word) ? 'ask' : 'query', question };
  const command = parseIncidentCommand(text, isAddressed);
  if (command) return command;
  if (!isAddressed && !FOR_THE_BOT.test(text)) return { kind: 'unknown' };
  if (isAddressed && asksForFix(text) && !FIX_THE_INCIDENT.test(text))
    return { kind: 'question', mode: 'ask', question: text };
  const inquiry = parseInquiry(text);
  if (inquiry) return inquiry;
  const mentioned = findMentionedCommand(text);
  return mentioned ? { kind: 'mention', command: mentioned } : { kind: 'unknown' };
}

/** The incident, when the text is nothing but its name or number. */
export function parseBareIncidentId(given: string): string | undefined {
  const number = normaliseMessage(given).replace(INCIDENT_ID_PATTERN, '$1');
  return /^\d{1,15}$/.test(number) ? `INC-${number}` : undefined;
}
