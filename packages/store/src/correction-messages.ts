import { type Text, text } from '@dod/runtime';
import type { Correction } from './corrections.ts';

export function statedCauseMessage({ author, actualRootCause }: Pick<Correction, 'author' | 'actualRootCause'>): Text {
  return actualRootCause === null
    ? text(
        `${author} marked the diagnosis incorrect. The real cause is not recorded.`,
        `${author} 已将诊断标记为不正确，真正的根因尚未记录。`,
      )
    : text(`Cause, stated by ${author}: ${actualRootCause}`, `根因（由 ${author} 给出）：${actualRootCause}`);
}

function correctedDiagnosisMessage(diagnosed: string, incorrect: boolean): Text {
  return incorrect
    ? text(`The diagnosis, which was marked incorrect, said: ${diagnosed}`, `被标记为不正确的诊断结论：${diagnosed}`)
    : text(`The diagnosis said: ${diagnosed}`, `诊断结论：${diagnosed}`);
}

/** The person's cause, and then the diagnosis as a quotation. */
export function formatCorrectionLines(correction: Correction, diagnosed: string | null | undefined): Text[] {
  const quoted = diagnosed ? [correctedDiagnosisMessage(diagnosed, correction.incorrect)] : [];
  return [statedCauseMessage(correction), ...quoted];
}
