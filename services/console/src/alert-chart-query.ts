// Turns an alerting rule into the PromQL query that charts it.

const POINTS = 120;
const COMPARISON = /(?:[<>]=?|[=!]=)\s*(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)$/i;
/** With these, the last comparison is not the outermost operation. */
const COMPOUND = /\b(?:and|or|unless)\b|#/i;

/**
 * A rule such as `errors > 5` has values only while it fires, so `errors` is drawn and 5 marked. Only the series that
 * broke the rule in that time are asked for. Times are Unix seconds.
 */
export function buildChartQuery(rule: string, from: number, to: number): { query: string; threshold: number | null } {
  const range = `[${to - from}s:${Math.ceil((to - from) / POINTS)}s] @ ${to}`;
  const comparison = COMPOUND.test(rule) ? null : COMPARISON.exec(rule.trimEnd());
  // The line break ends a comment in the rule.
  const firing = `(${rule}\n)${range}`;
  if (!comparison) return { query: firing, threshold: null };
  const measured = rule.slice(0, comparison.index).trim();
  return { query: `((${measured}) and last_over_time(${firing}))${range}`, threshold: Number(comparison[1]) };
}
