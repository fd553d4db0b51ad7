import type { OnCallOverride, OnCallSchedule, Page } from '@dod/console';
import { formatTableOrEmptyMessage, printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime, parseLocalTime } from './local-time.ts';

interface OnCallOptions extends ApiCommandOptions {
  team?: string;
  ahead?: string;
  duration?: string;
  from?: string;
  until?: string;
  secondary?: boolean;
}

const NO_TEAMS = 'No team is configured, so pages go to the admins. Add a team with a rota under teams.';

function fetchSchedules(options: OnCallOptions): Promise<Page<OnCallSchedule>> {
  return createApiClient(options).getAllPages('/oncall', { team: options.team, ahead: options.ahead });
}

/** When the primary's shift ends. It is unknown while another system names the primary. */
function formatShiftEnd({ shifts, primary, hasLookup }: OnCallSchedule): string {
  const shift = shifts.find(({ level }) => level === 'primary');
  return shift?.endsAt && shift.email === primary && (shift.isOverride || !hasLookup)
    ? formatLocalTime(shift.endsAt)
    : '-';
}

export async function showOnCall(options: OnCallOptions): Promise<void> {
  const page = await fetchSchedules(options);
  const teams = page.items.map((one) => [
    one.team,
    one.primary ?? 'nobody',
    formatShiftEnd(one),
    one.secondary ?? '-',
    one.lead ?? '-',
  ]);
  const overrides = page.items
    .flatMap((one) => one.overrides)
    .map(({ id, team, level, email, startsAt, endsAt, createdBy }) => [
      String(id),
      team,
      level,
      email,
      formatLocalTime(startsAt),
      formatLocalTime(endsAt),
      createdBy,
    ]);
  printResult(options, page, () => [
    ...formatTableOrEmptyMessage(['TEAM', 'PRIMARY', 'UNTIL', 'SECONDARY', 'LEAD'], teams, NO_TEAMS),
    '',
    ...formatTableOrEmptyMessage(['OVERRIDE', 'TEAM', 'AS', 'WHO', 'FROM', 'UNTIL', 'BY'], overrides, 'No overrides.'),
  ]);
}

export async function listOnCallShifts(options: OnCallOptions): Promise<void> {
  const page = await fetchSchedules(options);
  const rows = page.items.flatMap(({ team, shifts, hasLookup }) =>
    shifts.map(({ level, email, startsAt, endsAt, isOverride }) => [
      team,
      level,
      email,
      formatLocalTime(startsAt),
      endsAt ? formatLocalTime(endsAt) : '-',
      isOverride ? 'override' : hasLookup && level === 'primary' ? 'only if the look-up fails' : '',
    ]),
  );
  const empty = page.total === 0 ? NO_TEAMS : 'No shifts. Give the team a rota.';
  printResult(options, page, () =>
    formatTableOrEmptyMessage(['TEAM', 'AS', 'WHO', 'FROM', 'UNTIL', 'NOTE'], rows, empty),
  );
}

export async function createOnCallOverride(options: OnCallOptions, email: string): Promise<void> {
  const { team, duration, from, until, secondary } = options;
  if ((duration === undefined) === (until === undefined))
    throw new Error('Say how long it lasts, with either --for 12h or --until "2027-03-02 09:00".');
  const made = await createApiClient(options).post<OnCallOverride>('/oncall/overrides', {
    team,
    email,
    level: secondary ? 'secondary' : 'primary',
    duration,
    startsAt: from && parseLocalTime(from),
    endsAt: until && parseLocalTime(until),
  });
  printResult(options, made, () => [
    `${made.email} is the ${made.level} on duty for ${made.team} from ${formatLocalTime(made.startsAt)} until ${formatLocalTime(made.endsAt)}.`,
    `End it sooner with: dod oncall end ${made.id}`,
  ]);
}

export async function endOnCallOverride(options: ApiCommandOptions, id: string): Promise<void> {
  const ended = await createApiClient(options).delete<OnCallOverride>(apiPath`/oncall/overrides/${id}`);
  printResult(options, ended, () => [`Ended the override that put ${ended.email} on duty for ${ended.team}.`]);
}
