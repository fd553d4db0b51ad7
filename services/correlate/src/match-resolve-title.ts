// Whether a resolve that is worded differently from an alert can be about it.

/** Words that tell of a state, or only join other words. Unrelated alerts share these. */
const COMMON_WORDS = new Set(
  `ok okay fine good normal healthy back again now longer no not all up down resolved resolve recovered recovery cleared
  clear closed fixed restored ended success succeeded successful firing alert alarm problem issue incident error errors
  failed failure failing critical warning high low full stuck slow too is are was has have been the a an of on in at to for
  and it 已 已经 恢复 正常 解决 解除 告警 报警 故障 异常 失败 成功 错误 过高 过 高 的 了`.split(/\s+/),
);

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

function listSubjectWords(title: string): string[] {
  const spaced = title.replace(/([a-z])([A-Z])|_/g, '$1 $2').toLowerCase();
  return [...segmenter.segment(spaced)]
    .map(({ segment }) => segment)
    .filter((word) => /\p{L}/u.test(word) && !COMMON_WORDS.has(word));
}

/** True if the resolve names something that the alert names, as "Disk OK" does for "Disk full", or names nothing. */
export function resolveTitleMatchesAlert(resolve: string, alert: string): boolean {
  if (resolve === alert) return true;
  const words = new Set(listSubjectWords(resolve));
  return words.size === 0 || listSubjectWords(alert).some((word) => words.has(word));
}
