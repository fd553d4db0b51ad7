import { SECOND_MS } from '@dod/runtime';
import { localizeError, type Translated, translate, untranslated } from '../../language.ts';

export const DOCTOR_CHECK_TIMEOUT_MS = 5 * SECOND_MS;

export interface DoctorCheckResult {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: Translated;
}

/** `probe` says what it found, or throws. `nextStep` is what to do if it throws. */
export async function runDoctorCheck(
  name: string,
  nextStep: Translated | '',
  probe: () => Promise<Translated>,
): Promise<DoctorCheckResult> {
  try {
    return { name, status: 'ok', detail: await probe() };
  } catch (error) {
    const cause = localizeError(error).replace(/[.。]$/, '');
    return { name, status: 'failed', detail: untranslated(`${cause}${translate('. ', '。')}${nextStep}`.trim()) };
  }
}

export const createWarningCheckResult = (name: string, detail: Translated): DoctorCheckResult => ({
  name,
  status: 'warning',
  detail,
});
