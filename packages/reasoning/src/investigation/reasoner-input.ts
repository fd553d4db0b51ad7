// The input of a model's investigation: the rule-based diagnosis, its subject and its alerts.
import { createHash } from 'node:crypto';
import type { ClusterAlert } from '@dod/cluster';
import { type InvestigationResult, renderReportForTerminal } from '@dod/investigation';
import { truncateText } from '@dod/observations';
import { describeTarget } from '@dod/procedures';
import type { ObservationArchive } from '@dod/tools';
import { observationToSection, type PromptSection } from '../prompt-sections.ts';
import { PROMPT_SECTION_HEADINGS } from '../prompt-snippets.ts';

/** At this confidence a finding can carry a plan, and a model could add nothing. */
const CONFIDENT = 0.8;
export const ALERT_SOURCE_PREFIX = 'alerts/';
const MOST_ALERTS = 5;
const LONGEST_SUMMARY = 1200;

export type RuleBasedDiagnosis = Pick<InvestigationResult, 'report' | 'observations'>;

export interface ReasonerInput extends RuleBasedDiagnosis {
  namespace: string | undefined;
  target: { kind: string; name: string } | undefined;
  /** The alerts that are firing for the target. */
  alerts: ClusterAlert[];
}

export const hasConfidentFinding = ({ findings: [first] }: ReasonerInput['report']): boolean =>
  (first?.confidence ?? 0) >= CONFIDENT;

export function needsModelInvestigation({ report, alerts }: Pick<ReasonerInput, 'report' | 'alerts'>): boolean {
  return !hasConfidentFinding(report) && report.findings.length + alerts.length > 0;
}

/** Hashes the alerts and findings without pod names and numbers, so that it stays the same while the fault does. */
export function fingerprintEvidence(
  place: string,
  { report, alerts }: Pick<ReasonerInput, 'report' | 'alerts'>,
): string {
  const maskNumbers = (words: string): string => words.replace(/\d[\d.]*/g, '0');
  const said = alerts.map(({ labels, annotations }) => {
    const lines = Object.values(annotations).map((line) => (labels.pod ? line.replaceAll(labels.pod, '') : line));
    return [labels.alertname, ...lines.map(maskNumbers).sort()].join('\n');
  });
  const found = report.findings.map(({ signature, evidence }) => [
    signature,
    evidence.map(({ quote }) => maskNumbers(quote)),
  ]);
  const rollouts = report.context?.rollouts.map(({ resource, revision }) => [describeTarget(resource), revision]);
  const seen = [place, [...new Set(said)].sort(), found, rollouts, report.status];
  return createHash('sha256').update(JSON.stringify(seen)).digest('hex');
}

/** Archives the alerts and the diagnosis's observations, so that a model can read and quote them. */
export function archiveEvidence(
  { alerts, report, observations }: ReasonerInput,
  archive: ObservationArchive,
): PromptSection[] {
  const filed = alerts.slice(0, MOST_ALERTS).map(({ labels, annotations }, index) => {
    const raw = [annotations, labels]
      .flatMap((pairs) => Object.entries(pairs).map((pair) => pair.join(': ')))
      .join('\n');
    const source = `${ALERT_SOURCE_PREFIX}${index + 1}/${labels.alertname ?? 'alert'}`;
    return archive.add({ source, raw, summary: truncateText(raw, LONGEST_SUMMARY) });
  });
  const evidence = [...report.findings.flatMap((one) => one.evidence), ...(report.context?.alertValues ?? [])];
  for (const [source, raw] of Object.entries(observations)) {
    const quotes = evidence.filter((one) => one.source === source).map(({ quote }) => quote);
    filed.push(archive.add({ source, raw, summary: truncateText(quotes.join('\n'), LONGEST_SUMMARY) }));
  }
  return filed.map(observationToSection);
}

export function buildBriefingSections({ namespace, target, report }: ReasonerInput): PromptSection[] {
  const subject = target ? describeTarget({ ...target, namespace }) : namespace ? `Namespace ${namespace}` : '';
  const findings = report.findings.map((one) => ({ ...one, evidence: [] }));
  const brief = { ...report, findings, recommendations: [], model: undefined, knowledge: undefined };
  const found = renderReportForTerminal(brief).filter(Boolean);
  return [
    { heading: PROMPT_SECTION_HEADINGS.subject, text: subject, weight: 10 },
    { heading: PROMPT_SECTION_HEADINGS.code, text: found.join('\n'), weight: 2 },
  ];
}
