import type { OnCallOverride, OnCallSchedule, Page } from '@dod/console';
import { type Translated, translate } from '../language.ts';
import { formatTableOrEmptyMessage, printResult } from '../terminal-output.ts';
import { translateColumns, translateValue } from '../value-labels.ts';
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

const noTeamsMessage = (): Translated =>
  translate(
    'No team is configured, so pages go to the admins. Add a team with a rota under teams.',
    '没有配置团队，因此会呼叫管理员。请在 teams 下添加带 rota 的团队。',
  );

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
    one.primary ?? translate('nobody', '无人'),
    formatShiftEnd(one),
    one.secondary ?? '-',
    one.lead ?? '-',
  ]);
  const overrides = page.items
    .flatMap((one) => one.overrides)
    .map(({ id, team, level, email, startsAt, endsAt, createdBy }) => [
      String(id),
      team,
      translateValue(level),
      email,
      formatLocalTime(startsAt),
      formatLocalTime(endsAt),
      createdBy,
    ]);
  printResult(options, page, () => [
    ...formatTableOrEmptyMessage(
      translateColumns('TEAM', 'PRIMARY', 'UNTIL', 'SECONDARY', 'LEAD'),
      teams,
      noTeamsMessage(),
    ),
    '',
    ...formatTableOrEmptyMessage(
      translateColumns('OVERRIDE', 'TEAM', 'AS', 'WHO', 'FROM', 'UNTIL', 'BY'),
      overrides,
      translate('No overrides.', '没有替班。'),
    ),
  ]);
}

export async function listOnCallShifts(options: OnCallOptions): Promise<void> {
  const page = await fetchSchedules(options);
  const rows = page.items.flatMap(({ team, shifts, hasLookup }) =>
    shifts.map(({ level, email, startsAt, endsAt, isOverride }) => [
      team,
      translateValue(level),
      email,
      formatLocalTime(startsAt),
      endsAt ? formatLocalTime(endsAt) : '-',
      isOverride
        ? translateValue('override')
        : hasLookup && level === 'primary'
          ? translate('only if the look-up fails', '仅在值班查询失败时')
          : '',
    ]),
  );
  const empty =
    page.total === 0
      ? noTeamsMessage()
      : translate('No shifts. Give the team a rota.', '没有班次。请为团队配置 rota。');
  printResult(options, page, () =>
    formatTableOrEmptyMessage(translateColumns('TEAM', 'AS', 'WHO', 'FROM', 'UNTIL', 'NOTE'), rows, empty),
  );
}

export async function createOnCallOverride(options: OnCallOptions, email: string): Promise<void> {
  const { team, duration, from, until, secondary } = options;
  if ((duration === undefined) === (until === undefined))
    throw new Error(
      translate(
        'Say how long it lasts, with either --for 12h or --until "2027-03-02 09:00".',
        '请说明时长：--for 12h 或 --until "2027-03-02 09:00"，二者择一。',
      ),
    );
  const made = await createApiClient(options).post<OnCallOverride>('/oncall/overrides', {
    team,
    email,
    level: secondary ? 'secondary' : 'primary',
    duration,
    startsAt: from && parseLocalTime(from),
    endsAt: until && parseLocalTime(until),
  });
  printResult(options, made, () => [
    translate(
      `${made.email} is the ${made.level} on duty for ${made.team} from ${formatLocalTime(made.startsAt)} until ${formatLocalTime(made.endsAt)}.`,
      `${made.email} 从 ${formatLocalTime(made.startsAt)} 到 ${formatLocalTime(made.endsAt)} 担任 ${made.team} 的${translateValue(made.level)}。`,
    ),
    translate(`End it sooner with: dod oncall end ${made.id}`, `如要提前结束：dod oncall end ${made.id}`),
  ]);
}

export async function endOnCallOverride(options: ApiCommandOptions, id: string): Promise<void> {
  const ended = await createApiClient(options).delete<OnCallOverride>(apiPath`/oncall/overrides/${id}`);
  printResult(options, ended, () => [
    translate(
      `Ended the override that put ${ended.email} on duty for ${ended.team}.`,
      `已结束 ${ended.email} 在 ${ended.team} 的替班。`,
    ),
  ]);
}
