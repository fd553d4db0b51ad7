import type { ReactNode } from 'react';
import type { OnCallSchedule, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { serverNow } from '../api/server-time.ts';
import { PaginationControls, TabFilter, useUrlFilters } from '../components/filters.tsx';
import { Card, DescriptionList, EmptyState, PageLayout, Table } from '../components/layout.tsx';
import { Loading, QueryError } from '../components/query-result.tsx';
import { StatusLabel } from '../components/status.tsx';
import { Time } from '../components/time.tsx';
import { formatSeconds, formatShiftTime } from '../format.ts';
import { commonText, onCallText } from '../messages/index.ts';
import { AddOverrideButton, OverrideRow } from './overrides.tsx';

const GROUPS = ['primary', 'secondary', 'lead', 'admins'] as const;

function formatStep({ notify, afterSeconds }: OnCallSchedule['escalation'][number]): string {
  const names = notify.map((name) => {
    const group = GROUPS.find((one) => one === name);
    return group ? onCallText[group] : name;
  });
  return `${names.join(', ')}${afterSeconds > 0 ? ` (${onCallText.after(formatSeconds(afterSeconds))})` : ''}`;
}

function ShiftRow({ shift }: { shift: OnCallSchedule['shifts'][number] }): ReactNode {
  const { level, email, startsAt, endsAt, isOverride } = shift;
  // The page's idea of the server's time may be a second behind.
  const hasBegun = Date.parse(startsAt) <= serverNow() + 2000;
  return (
    <tr>
      <td>{onCallText[level]}</td>
      <td className="grow">
        <div className="row">
          {email}
          {isOverride && <StatusLabel tone="accent">{onCallText.override}</StatusLabel>}
        </div>
      </td>
      <td>
        {hasBegun ? (
          <StatusLabel tone="good">{onCallText.now}</StatusLabel>
        ) : (
          <Time time={startsAt} as={formatShiftTime} />
        )}
      </td>
      <td>{endsAt ? <Time time={endsAt} as={formatShiftTime} /> : onCallText.noEnd}</td>
    </tr>
  );
}

function TeamCard({ schedule }: { schedule: OnCallSchedule }): ReactNode {
  const { team, primary, secondary, lead, hasLookup, escalation, shifts, overrides } = schedule;
  return (
    <Card title={team} aside={<AddOverrideButton schedule={schedule} />}>
      <DescriptionList
        facts={[
          [onCallText.primary, primary ?? onCallText.nobody],
          [onCallText.secondary, secondary],
          [onCallText.lead, lead],
          [onCallText.escalation, escalation.map(formatStep).join(' → ')],
        ]}
      />
      {hasLookup && <p className="muted">{onCallText.lookup}</p>}
      {shifts.length === 0 && !hasLookup && <p className="muted">{onCallText.noShifts}</p>}
      {shifts.length > 0 && (
        <Table head={onCallText.shiftHead}>
          {shifts.map((shift) => (
            <ShiftRow key={shift.level + shift.startsAt} shift={shift} />
          ))}
        </Table>
      )}
      {overrides.length > 0 && (
        <Table head={[...onCallText.overrideHead, '']}>
          {overrides.map((override) => (
            <OverrideRow key={override.id} override={override} />
          ))}
        </Table>
      )}
    </Card>
  );
}

export function OnCallPage(): ReactNode {
  const listed = useApiQuery<Page<OnCallSchedule>>('/oncall', useUrlFilters('ahead', 'team'));
  return (
    <PageLayout
      title={commonText.pages.onCall}
      aside={<TabFilter name="ahead" label={onCallText.range} choices={onCallText.ranges} />}
    >
      {listed.error ? <QueryError query={listed} /> : !listed.data && <Loading />}
      {listed.data?.total === 0 && <EmptyState title={onCallText.none}>{onCallText.noneHint}</EmptyState>}
      {listed.data?.items.map((schedule) => (
        <TeamCard key={schedule.team} schedule={schedule} />
      ))}
      {listed.data && <PaginationControls page={listed.data} />}
    </PageLayout>
  );
}
