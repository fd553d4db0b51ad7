import type { Config, Team } from '@dod/config';
import { type Clock, errorMessage, MINUTE, requestOk, SECOND } from '@dod/runtime';
import * as z from 'zod';
import { findOnCallInRota } from './rota.ts';

const TIMEOUT_MS = 2 * SECOND;
const FRESH_FOR = MINUTE;
/** While the look-up is unavailable, its last answer stands for this long. */
const STANDS_FOR = 15 * MINUTE;

export interface OnCallLookup {
  /** The email of whoever is on duty for the team now. It never rejects, and waits at most 2 s. */
  onDuty(teamName: string | null): Promise<string | undefined>;
}

/** Throws an error that says why there is no answer. */
export async function fetchOnCallEmail(
  teamName: string,
  { url, token, field }: NonNullable<Team['duty_lookup']>,
): Promise<string> {
  const teamUrl = url.replaceAll('{team}', encodeURIComponent(teamName));
  const response = await requestOk({ url: teamUrl, token, timeoutMs: TIMEOUT_MS });
  const found = field.split('.').reduce((value: unknown, key) => Object(value)[key], response.json());
  const address = z.string().trim().toLowerCase().pipe(z.email()).safeParse(found);
  if (!address.success) throw new Error(`its answer has no email address at ${field}`);
  return address.data;
}

export function createOnCallLookup(
  config: Config,
  clock: Clock,
  log?: { warn(fields: object, message: string): void },
): OnCallLookup {
  const asked = new Map<string, { at: number; done: Promise<void> }>();
  const answered = new Map<string, { at: number; email: string }>();

  async function lookUp({ name, duty_lookup: lookup }: Team): Promise<string | undefined> {
    if (!lookup) return undefined;
    const at = clock().getTime();
    if (at - (asked.get(name)?.at ?? -Infinity) >= FRESH_FOR) {
      const done = fetchOnCallEmail(name, lookup).then(
        (email) => void answered.set(name, { at, email }),
        (error: unknown) => log?.warn({ team: name, reason: errorMessage(error) }, 'cannot look up who is on duty'),
      );
      asked.set(name, { at, done });
    }
    await asked.get(name)?.done;
    const last = answered.get(name);
    return last && at - last.at < STANDS_FOR ? last.email : undefined;
  }

  return {
    async onDuty(teamName) {
      const team = config.teams.find(({ name }) => name === teamName);
      return team && ((await lookUp(team)) ?? findOnCallInRota(team, clock(), config.time_zone));
    },
  };
}
