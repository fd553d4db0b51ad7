import type { Language } from '@dod/runtime';
import { noCauseFoundMessage } from '../messages/report.ts';
import type { Report } from '../types/index.ts';

/** Creates the report of an investigation that could not begin. */
export function createEmptyReport(why: string): Report {
  return { status: 'partial', findings: [], recommendations: [], limitations: [why] };
}

/** One line on what a report found. */
export function summarizeReport({ findings, limitations }: Report, language: Language): string {
  return findings[0]?.rootCause ?? noCauseFoundMessage(limitations[0])[language];
}
