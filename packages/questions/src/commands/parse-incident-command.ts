// A command is a whole message that fits this grammar. One word too many and it is not one, which is what keeps
// questions, negations and reported speech from acting without a list of all the ways to say them.
import { extractDuration } from './durations.ts';
import type { IncidentCommand } from './incident-command.ts';

export const INCIDENT_ID_PATTERN = /(?<![\w/.@-])(?:inc[- ]?|incident #?|#)(\d{1,15})(?![\w/@-])/i;
const PLAN = /\bplan-[0-9a-f]+\b/i;

const VERBS: Record<IncidentCommand['kind'], string> = {
  ack: "ack(?:nowledged?)?|(?:i'?m |i am )(?:on|looking into|looking at) it|on it|i'?ll take|i will take|take (?:it|this)|我来(?:处理|看看?|跟进)|认领|已?确认(?!一下)|收到",
  assign: '(?:re)?assign|hand(?: over| off)?|指派|分配|转交|转给|交给',
  snooze: 'snooze|remind me|稍后提醒我?|后再?提醒我?|推迟|延后|暂缓',
  silence: 'silence|mute|静默|屏蔽|静音',
  escalate:
    '(?:needs to be )?escalated?|page the (?:team )?lead|(?:i need|we need|get me|get) (?:help from )?a human|升级(?:处理|到)?(?! ?[a-z])|[找叫]负责人|需要人工(?:介入|处理)?|转人工',
  resolve: 'resolve|mark (?:(?:this|it) )?(?:as )?resolved|标记为?已?解决|^解决$',
  reject: 'reject|拒绝|驳回',
  approve: 'approve|批准|同意',
};
const verbs = (make: (verb: string) => string): [IncidentCommand['kind'], RegExp][] =>
  Object.entries(VERBS).map(([kind, verb]) => [kind as IncidentCommand['kind'], new RegExp(make(`(?:${verb})`), 'i')]);

const LEAD_IN = '(?:(?:please|pls|ok|this) |(?:请|麻烦|帮我|帮忙|把|这个|告警|事件) ?)*';
const OPENINGS = verbs((verb) => `^${LEAD_IN}${verb}(?![\\w/-])`);
const ANYWHERE = verbs((verb) => `(?<![a-z-])${verb}(?![a-z-])`);
const FILLER =
  /(?<![^ ])(?:this|it|the|one|alerts?|incident|plan|please|pls|now|thanks|to|over)(?![^ ])|这个|这条|告警|事件|问题|方案|一下|谢谢|给|吧/gi;
const THE_LEAD = /(?<![^ ])(?:team )?(?:lead|manager|someone|a human)(?![^ ])|负责人|组长|主管/i;
const PERSON = /^(?:[\w.+'-]+@[\w.-]+|<@\w+>|@?[a-z][\w.-]*|我)$/i;
const NAME = /^[a-z][\w./-]*$/i;

const QUESTION = /\?|吗|么|呢|是否|要不要/;
const CONDITION =
  /\b(?:if|unless|when|once|after|until|later|tomorrow|tonight|maybe|perhaps|should|wait|kidding)\b|如果|要是|等|明天|也许|可能/i;
const NEGATION = /\b(?:no|not|nope|never|dont|cancel)\b|n't\b|[不别勿没]|取消/i;
const RETRACTION = /^(?:no(?! longer)|not|nope|never|don'?t|do not|actually)\b|^(?:不要|不用|先不|别|算了)/i;
/** Between colleagues these mean "you take it" and "understood". */
const SMALL_TALK = /^(?:please|pls|take|请|麻烦|收到|已?确认$)/i;

function parseClause(clause: string): IncidentCommand | undefined {
  const [named = '', number] = INCIDENT_ID_PATTERN.exec(clause) ?? [];
  const [plan = ''] = PLAN.exec(clause) ?? [];
  const { durationMs, rest } = extractDuration(clause.replace(named, ' ').replace(plan, ' '));
  const bare = rest.replace(/ +/g, ' ').trim();
  const [kind, opening] = OPENINGS.find(([, pattern]) => pattern.test(bare)) ?? [];
  if (!kind || !opening) return undefined;
  const isTimed = kind === 'snooze' || kind === 'silence';
  if (durationMs !== undefined && !isTimed) return undefined;

  const tail = bare.replace(opening, ' ').replace(FILLER, ' ');
  const [word, ...more] = (kind === 'escalate' ? tail.replace(THE_LEAD, ' ') : tail).split(' ').filter(Boolean);
  const found: IncidentCommand = {
    kind,
    incidentId: number && `INC-${number}`,
    planId: plan.toLowerCase() || undefined,
    durationMs,
  };
  if (word === undefined) return found;
  if (more.length > 0 || NEGATION.test(word) || CONDITION.test(word)) return undefined;
  if (kind === 'assign') {
    const name = word.toLowerCase().replace(/^@/, '');
    const assignee = word.startsWith('<') ? word : name.replace(/^(?:我|myself)$/, 'me');
    return PERSON.test(word) ? { ...found, assignee } : undefined;
  }
  const isNumber = /^\d{1,15}$/.test(word);
  if (isNumber && isTimed && durationMs === undefined) return { ...found, isUnitless: true };
  if (number) return undefined;
  if (isNumber) return { ...found, incidentId: `INC-${word}` };
  return NAME.test(word) ? { ...found, name: word.toLowerCase() } : undefined;
}

/** Whether the text after a command retracts or postpones it. Text that is marked as a reason is checked less. */
function hasDoubt({ kind }: IncidentCommand, joint: string, why: string): boolean {
  if (/because|因为/i.test(joint)) return false;
  if (joint === ':') return RETRACTION.test(why) || why.search(CONDITION) === 0;
  // The reason to refuse a plan, or to call for help, is often a negation.
  return (kind === 'escalate' || kind === 'reject' ? RETRACTION : NEGATION).test(why) || CONDITION.test(why);
}

/** A command, with or without a reason after it. A call for help may also follow its reason. */
export function parseIncidentCommand(text: string, isAddressed: boolean): IncidentCommand | undefined {
  if (QUESTION.test(text.replace(/什么|怎么|这么|那么/g, ''))) return undefined;
  const [, head = text, joint = '', reason] = /^(.*?)(:|,| - |\bbecause\b|因为)(.*)$/i.exec(text) ?? [];
  const why = reason?.trim() || undefined;
  const found = parseClause(head);
  if (!found) {
    const call = why === undefined || CONDITION.test(head) || joint !== ',' ? undefined : parseClause(why);
    return isAddressed && call?.kind === 'escalate' && !RETRACTION.test(head) ? { ...call, reason: head } : undefined;
  }
  if (!isAddressed && (found.name !== undefined || (found.kind === 'ack' && SMALL_TALK.test(text)))) return undefined;
  if (why === undefined) return found;
  if (hasDoubt(found, joint, why)) return undefined;
  // A duration or an incident id may take the place of the reason, as in "silence, 2h".
  const whole = parseClause(`${head} ${why}`);
  if (whole && whole.name === found.name) return whole;
  return INCIDENT_ID_PATTERN.test(why) && found.incidentId === undefined ? undefined : { ...found, reason: why };
}

/** The command that a text speaks of, whether or not it gives it. */
export function findMentionedCommand(text: string): IncidentCommand['kind'] | undefined {
  return ANYWHERE.find(([, pattern]) => pattern.test(text))?.[0];
}
