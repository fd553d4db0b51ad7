import { errorMessage, SECOND_MS } from '@dod/runtime';

export const CHECK_TIMEOUT_MS = 5 * SECOND_MS;

export interface CheckResult {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

/** `probe` says what it found, or throws. `nextStep` is what to do if it throws. */
export async function runCheck(name: string, nextStep: string, probe: () => Promise<string>): Promise<CheckResult> {
  try {
    return { name, status: 'ok', detail: await probe() };
  } catch (error) {
    return { name, status: 'failed', detail: `${errorMessage(error).replace(/\.$/, '')}. ${nextStep}`.trim() };
  }
}

export const warningResult = (name: string, detail: string): CheckResult => ({ name, status: 'warning', detail });
