// The part of a report that a question asks for.
import { formatChange, listTimelineChanges, type Report, renderReportForTerminal } from '@dod/investigation';
import type { QuestionQuery } from '@dod/questions';
import { type Language, toPrintableLine } from '@dod/runtime';
import { recordMessages } from './messages.ts';

export function renderReportExcerpt(report: Report, intent: QuestionQuery['intent'], language: Language): string[] {
  if (intent === 'changes' && report.context) {
    const lines = listTimelineChanges(report, language).map(
      (one) => `${one.at.replace(/\.\d+/, '')}  ${formatChange(one)}`,
    );
    return [...(lines.length > 0 ? lines : [recordMessages.noChanges[language]]), ...report.limitations].map(
      toPrintableLine,
    );
  }
  if ((intent !== 'fix' && intent !== 'impact') || report.findings.length === 0)
    return renderReportForTerminal(report, language);
  const excerpt = {
    ...report,
    findings: report.findings.map((finding) => ({ ...finding, evidence: [] })),
    recommendations: intent === 'fix' ? report.recommendations : [],
    context: undefined,
    knowledge: undefined,
  };
  const isContained = intent === 'impact' && report.findings.every(({ affects }) => affects.length === 0);
  return [
    ...renderReportForTerminal(excerpt, language),
    ...(isContained ? [recordMessages.nothingElseAffected[language]] : []),
  ];
}
