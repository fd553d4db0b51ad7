import { messageOf, SECOND } from '@dod/runtime';

export const TIMEOUT_MS = 5 * SECOND;

export interface Finding {
  name: string;
  status: 'ok' | 'warning' | 'failed';
  detail: string;
}

/** `probe` says what it found, or throws. `nextStep` is what to do if it throws. */
export async function check(name: string, nextStep: string, probe: () => Promise<string>): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await probe() };
  } catch (error) {
    return { name, status: 'failed', detail: `${messageOf(error).replace(/\.$/, '')}. ${nextStep}`.trim() };
  }
}

export const warning = (name: string, detail: string): Finding => ({ name, status: 'warning', detail });
