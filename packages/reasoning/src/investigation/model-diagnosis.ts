import { toObjectKey } from '@dod/cluster';
import type { Finding, ModelActivity, ModelDiagnosis } from '@dod/investigation';
import type { RuleBasedDiagnosis } from './reasoner-input.ts';

/** An opinion with no findings, which only records the state of the model's investigation. */
export const emptyModelDiagnosis = (outcome: ModelActivity['outcome'], ...limitations: string[]): ModelDiagnosis => ({
  findings: [],
  recommendations: [],
  limitations,
  work: { outcome, plan: [], steps: [], inputTokens: 0, outputTokens: 0, cost: 0 },
  observations: {},
  restsOn: [],
});

export const markModelDiagnosisReused = (opinion: ModelDiagnosis): ModelDiagnosis => ({
  ...opinion,
  work: { ...opinion.work, outcome: 'reused', inputTokens: 0, outputTokens: 0, cost: 0 },
});

/** Inserts the model's findings by confidence. Rule-based ones stay, except an `unknown` that the model explains. */
function mergeFindings(byCode: Finding[], byModel: Finding[]): Finding[] {
  const explains = (one: Finding, other: Finding): boolean =>
    one.confidence > other.confidence &&
    [one.resource, ...one.affects].some((resource) => toObjectKey(resource) === toObjectKey(other.resource));
  const findings = byCode.filter((one) => one.cause !== 'unknown' || !byModel.some((other) => explains(other, one)));
  for (const finding of byModel) {
    const place = findings.findIndex(({ confidence }) => confidence < finding.confidence);
    findings.splice(place < 0 ? findings.length : place, 0, finding);
  }
  return findings;
}

/** Merges a model's opinion into the rule-based diagnosis. The summary no longer holds, so it is left out. */
export function mergeModelDiagnosis<T extends RuleBasedDiagnosis>(byCode: T, opinion: ModelDiagnosis): T {
  const { summary: _outdated, ...report } = byCode.report;
  const findings = mergeFindings(report.findings, opinion.findings);
  const advice = [report.recommendations, opinion.recommendations];
  const observations = { ...byCode.observations };
  for (const [source, text] of Object.entries(opinion.observations)) {
    const known = observations[source];
    observations[source] = known === undefined || text.includes(known) ? text : `${known}\n\n${text}`;
  }
  return {
    ...byCode,
    observations,
    report: {
      ...report,
      status: opinion.limitations.length > 0 ? 'partial' : report.status,
      findings,
      recommendations: (findings[0]?.foundBy === 'model' ? advice.reverse() : advice).flat(),
      limitations: [...opinion.limitations, ...report.limitations],
      model: opinion.work,
    },
  };
}
