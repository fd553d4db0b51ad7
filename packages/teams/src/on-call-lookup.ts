import type { Config, Team } from '@dod/config';
import {
  type Clock,
  errorMessage,
  MINUTE_MS,
  raceWithAbort,
  SECOND_MS,
  sendRequestOrThrow,
  timeoutSignal,
} from '@dod/runtime';
import * as z from 'zod';
import {
  findOverrideAt,
  getRota,
  type OnCallLevel,
  type OnCallOverride,
  selectTeamOnCallOverrides,
} from './on-call-overrides.ts';
import { findOnCallInRota } from './rota.ts';

const TIMEOUT_MS = 2 * SECOND_MS;
const FRESH_FOR = MINUTE_MS;
/** While the look-up is unavailable, its last answer stands for this long. */
const STANDS_FOR = 15 * MINUTE_MS;
/** A storm asks who is on duty for every page, so the overrides are read at most once in this time. */
const OVERRIDES_FRESH_FOR = SECOND_MS / 4;

export type OnCallEmailsByLevel = Partial<Record<OnCallLevel, string>>;

/** Its calls never reject, and wait at most 2 s. A caller that has read the overrides itself passes them in. */
export interface OnCallLookup {
  /** The email of the team's primary now. */
  onDuty(teamName: string | null, overrides?: OnCallOverride[]): Promise<string | undefined>;
  findPeople(teamName: string | null, overrides?: OnCallOverride[]): Promise<OnCallEmailsByLevel>;
}

/** Throws an error that says why there is no answer. */
export async function fetchOnCallEmail(
  teamName: string,
  { url, token, field }: NonNullable<Team['duty_lookup']>,
): Promise<string> {
  const teamUrl = url.replaceAll('{team}', encodeURIComponent(teamName));
  const response = await sendRequestOrThrow({ url: teamUrl, token, timeoutMs: TIMEOUT_MS });
  const found = field.split('.').reduce((value: unknown, key) => Object(value)[key], response.json());
  const address = z.string().trim().toLowerCase().pipe(z.email()).safeParse(found);
  if (!address.success) throw new Error(`its answer has no email address at ${field}`);
  return address.data;
}

export function createOnCallLookup(
  config: Config,
  clock: Clock,
  log?: { warn(fields: object, message: string): void },
  readOverrides?: (now: Date) => Promise<OnCallOverride[]>,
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

  let stored: OnCallOverride[] = [];
  let reading = { at: -Infinity, done: Promise.resolve() };

  /** While Postgres is unavailable, the overrides that were read last stand. */
  async function loadOverrides(): Promise<OnCallOverride[]> {
    const now = clock();
    if (readOverrides && Math.abs(now.getTime() - reading.at) >= OVERRIDES_FRESH_FOR) {
      const done = raceWithAbort(readOverrides(now), timeoutSignal(TIMEOUT_MS)).then(
        (found) => void (stored = found),
        (error: unknown) => log?.warn({ reason: errorMessage(error) }, 'cannot read the on-call overrides'),
      );
      reading = { at: now.getTime(), done };
    }
    await reading.done;
    return stored;
  }

  async function findPeople(teamName: string | null, given?: OnCallOverride[]): Promise<OnCallEmailsByLevel> {
    const team = config.teams.find(({ name }) => name === teamName);
    if (!team) return {};
    const [overrides, lookedUp] = await Promise.all([given ?? loadOverrides(), lookUp(team)]);
    const now = clock();
    const find = (level: OnCallLevel, named?: string): string | undefined => {
      const rota = getRota(team, level);
      return (
        findOverrideAt(selectTeamOnCallOverrides(config, team, level, overrides), now)?.email ??
        named ??
        (rota && findOnCallInRota(rota, team.time_zone ?? config.time_zone ?? 'system', now).email)
      );
    };
    return { primary: find('primary', lookedUp), secondary: find('secondary') };
  }

  return { findPeople, onDuty: async (teamName, overrides) => (await findPeople(teamName, overrides)).primary };
}
