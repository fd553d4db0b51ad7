import { errorMessage, SECOND_MS } from '@dod/runtime';

export const DOCTOR_CHECK_TIMEOUT_MS = 5 * SECOND_MS;

export interface DoctorCheckResult {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

/** `probe` says what it found, or throws. `nextStep` is what to do if it throws. */
export async function runDoctorCheck(
  name: string,
  nextStep: string,
  probe: () => Promise<string>,
): Promise<DoctorCheckResult> {
  try {
    return { name, status: 'ok', detail: await probe() };
  } catch (error) {
    return { name, status: 'failed', detail: `${errorMessage(error).replace(/\.$/, '')}. ${nextStep}`.trim() };
  }
}

export const createWarningCheckResult = (name: string, detail: string): DoctorCheckResult => ({
  name,
  status: 'warning',
  detail,
});
