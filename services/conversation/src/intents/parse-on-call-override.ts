// The commands that change who is on duty. Like any command, each is a whole message that fits a fixed grammar.

import { extractDuration, normaliseMessage } from '@dod/questions';
import type { NamedStart, OnCallLevel } from '@dod/teams';
import { extractStart } from './start-times.ts';

export type OnCallOverrideIntent = { kind: 'override' } & (
  | { endId: number }
  /** `person` is an email, the part before its @, a Slack mention, or `me`. */
  | {
      person: string;
      team: string | undefined;
      level: OnCallLevel;
      start: NamedStart | undefined;
      durationMs: number | undefined;
    }
);

const PERSON = String.raw`(?<person>[\w.+'-]+@[\w.-]+|<@\w+>|@?[a-z][\w.-]*|我)`;
const TEAM = String.raw`(?<team>[\p{L}\p{N}][\p{L}\p{N}_.&-]*)`;
const SECONDARY = /(?:\bas (?:the )?)?(?<![\w.@-])secondary(?![\w.@-])|副值班/i;

const END = /^(?:please )?(?:(?:end|cancel|remove|delete) override|(?:结束|取消)替班) ?#?(\d{1,15})$/i;
const STARTS = [
  `(?:i'?ll |i will )?cover(?: for)?(?: ${TEAM})?`,
  `put ${PERSON} on[ -]?(?:call|duty)(?: for ${TEAM})?`,
  `(?:on-?call )?override(?: ${TEAM})? with ${PERSON}`,
  `(?:让|由)? ?(?:${PERSON} ?)?来?(?:替班|代班)(?: ?${TEAM})?`,
].map((pattern) => new RegExp(`^(?:please |请)?${pattern}$`, 'iu'));
const UNREAD_START = /\b(?:in \S|(?<![\w.@-])(?:today|tonight|tomorrow)(?![\w.@-]))|[今明后][天晚]|\d点/i;
const QUESTION = /吗|么|呢/;

export function parseOnCallOverrideIntent(given: string): OnCallOverrideIntent | undefined {
  const text = normaliseMessage(given);
  const [, id] = END.exec(text) ?? [];
  if (id) return { kind: 'override', endId: Number(id) };
  if (QUESTION.test(text)) return undefined;

  const { start, rest: withoutStart } = extractStart(text);
  const { durationMs, rest } = extractDuration(withoutStart);
  // A start that was not understood must not become a length, or the name of a team.
  if (UNREAD_START.test(withoutStart)) return undefined;
  const bare = rest.replace(SECONDARY, ' ').replace(/ +/g, ' ').trim();
  const match = STARTS.map((pattern) => pattern.exec(bare)).find(Boolean);
  if (!match) return undefined;
  const { person = 'me', team } = match.groups ?? {};
  return {
    kind: 'override',
    person: person.startsWith('<')
      ? person
      : person
          .toLowerCase()
          .replace(/^@/, '')
          .replace(/^(?:我|myself)$/, 'me'),
    team,
    level: SECONDARY.test(rest) ? 'secondary' : 'primary',
    start,
    durationMs,
  };
}
