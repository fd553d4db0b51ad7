import { extractDuration } from '@dod/questions';
import type { NamedStart } from '@dod/teams';

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const CHINESE_WEEKDAYS = '一二三四五六日';
const DAYS_AHEAD: Record<string, number> = { today: 0, 今天: 0, tomorrow: 1, 明天: 1, 后天: 2 };

const DAY = String.raw`\d{4}-\d\d-\d\d|${[...Object.keys(DAYS_AHEAD), ...WEEKDAYS].join('|')}|(?:周|星期)[${CHINESE_WEEKDAYS}]`;
/** A bare number is not a time of day. */
const TIME = String.raw`(?<half>上午|下午|晚上)? ?(?<hour>[01]?\d|2[0-3])(?=[:点]| ?[ap]m)(?:[:点](?<minute>[0-5]\d|半)?分?)?(?: ?(?<suffix>[ap]m))?`;
const AT = new RegExp(
  String.raw`(?<![\w.@:-])(?:(?:from|starting) |从 ?)?(?:on )?(?:(?<day>${DAY})[ t]?)?(?:at )?${TIME}(?![\w.@:+-]) ?(?:起|开始)?`,
  'i',
);
const AFTER = [
  /\b(?:starting )?in (.+?)(?= for | as |$)/i,
  /((?:[\d.]+|[一二三四五六七八九十两半]+)个?半?(?:小时|分钟|天))[之以]?后(?:起|开始)?/,
];

function parseDay(day: string): Extract<NamedStart, { hour: number }>['day'] {
  const daysAhead = DAYS_AHEAD[day];
  if (daysAhead !== undefined) return { daysAhead };
  const weekday = Math.max(WEEKDAYS.indexOf(day), CHINESE_WEEKDAYS.indexOf(day.slice(-1))) + 1;
  return weekday > 0 ? { weekday } : { date: day };
}

/** The start that a text names, such as `from tomorrow 09:00`, `in 2h` or `明天9点`, and the text without it. */
export function extractStart(text: string): { start?: NamedStart; rest: string } {
  for (const pattern of AFTER) {
    const [found, span = ''] = pattern.exec(text) ?? [];
    const { durationMs, rest } = extractDuration(span);
    if (found && durationMs !== undefined && !rest.trim())
      return { start: { afterMs: durationMs }, rest: text.replace(found, ' ') };
  }
  const match = AT.exec(text);
  if (!match) return { rest: text };
  const { day, half, hour, minute = '0', suffix } = match.groups ?? {};
  const part = half ?? suffix?.toLowerCase();
  // Twelve in the evening, or in the morning, may be read as either day.
  if (half && half !== '下午' && hour === '12') return { rest: text };
  const isLate = part !== 'am' && part !== '上午';
  const start = {
    hour: part && Number(hour) <= 12 ? (Number(hour) % 12) + (isLate ? 12 : 0) : Number(hour),
    minute: minute === '半' ? 30 : Number(minute),
    ...(day && { day: parseDay(day.toLowerCase()) }),
  };
  return { start, rest: text.replace(match[0], ' ') };
}
