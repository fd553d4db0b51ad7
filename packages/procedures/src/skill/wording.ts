// What a skill file says to people, in each language. Where it has no Chinese, its own words are shown.
import { type Text, text } from '@dod/runtime';
import type { Skill } from './schema.ts';

const CHINESE_USAGE_MARKER = /^<!--\s*zh-CN\s*-->[ \t]*$/im;

/** Of a procedure, or of one of its parameters. */
export const getSkillDescription = (part: Pick<Skill, 'description' | 'description_zh'>): Text =>
  text(part.description, part.description_zh ?? part.description);

export function getSkillUsage({ usage }: Skill): Text {
  const [own = '', chinese = own] = usage.split(CHINESE_USAGE_MARKER);
  return text(own.trim(), chinese.trim());
}
