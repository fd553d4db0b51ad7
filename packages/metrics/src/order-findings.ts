import type { MetricFinding } from './evidence-source.ts';
import { joinSentencesWithinLimit } from './messages/format.ts';

/**
 * A cause that was measured where the alert fires comes first. Otherwise the service where the trouble starts says more
 * than the alert's own expression does, and takes over the label values that the expression found.
 */
export function orderFindings(findings: MetricFinding[]): MetricFinding[] {
  const own = findings.filter(({ ofAlert }) => ofAlert);
  const others = findings.filter(({ ofAlert }) => !ofAlert);
  const [first, ...rest] = others;
  const [explained] = own;
  if (!first || !explained || first.certainty === 'symptom' || explained.certainty === 'confirmed')
    return [...own, ...others];
  const { specifics } = explained.ofAlert ?? {};
  const joined = specifics && {
    ...first,
    rootCause: joinSentencesWithinLimit([first.rootCause, specifics]),
    evidence: [...first.evidence, ...explained.evidence],
    advice: [...first.advice, ...explained.advice],
  };
  return [joined ?? first, ...rest, ...own];
}
