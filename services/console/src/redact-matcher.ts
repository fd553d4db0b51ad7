import { formatMatcher, listMatcherRequiredSubstrings, parseMatcher } from '@dod/alerts';
import type { Redact } from '@dod/observations';
import { Refusal, text } from '@dod/runtime';

/** Redacts a matcher as ingest redacts a label, so that it holds no secret and still matches the stored alert. */
export function redactLabelMatcher(written: string, redact: Redact): string {
  const matcher = parseMatcher(written);
  const name = redact(matcher.name);
  const value = redact(matcher.value, matcher.name);
  if (name === matcher.name && value === matcher.value) return written;
  if (!matcher.operator.endsWith('~')) return formatMatcher({ ...matcher, name, value });
  // A pattern such as `.+` spells out nothing, even under a name such as `token`.
  if (name === matcher.name && !/\w{3}/.test(matcher.value) && listMatcherRequiredSubstrings(matcher).length === 0)
    return written;
  throw new Refusal(
    'invalid',
    text(
      `The pattern for ${name} seems to hold a secret. Alerts are stored without secrets, so it cannot match. Use = with the whole value, or another label.`,
      `${name} 的正则表达式似乎含有密钥。告警存储时已去除密钥，因此无法匹配。请用 = 加完整的值，或改用其他标签。`,
    ),
  );
}
