import { PULSE } from '@dod/alerts';
import type { Accept } from './accept.ts';
import { generic } from './sources/generic.ts';

/** Sends the synthetic alert along the way of a critical one. No sender can claim its source. */
export async function sendPulse(accept: Accept): Promise<void> {
  const alert = { title: PULSE.name, severity: 'critical' };
  await accept({ ...generic, name: PULSE.source }, alert, new URLSearchParams());
}
