import type { ReactNode } from 'react';
import type { OnCallSchedule, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { serverNow } from '../api/server-time.ts';
import { PaginationControls, TabFilter, useUrlFilters } from '../components/filters.tsx';
import { Card, DescriptionList, EmptyState, PageLayout, Table } from '../components/layout.tsx';
import { LoadingIndicator, QueryErrorNotice } from '../components/query-boundary.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatSeconds, formatShiftTime } from '../format.ts';
import { commonLabels, onCallLabels } from '../messages/index.ts';
import { AddOverrideButton, OverrideRow } from './overrides.tsx';

const GROUPS = ['primary', 'secondary', 'lead', 'admins'] as const;

function formatStep({ notify, afterSeconds }: OnCallSchedule['escalation'][number]): string {
  const names = notify.map((name) => {
    const group = GROUPS.find((one) => one === name);
    return group ? onCallLabels[group] : name;
  });
  return `${names.join(', ')}${afterSeconds > 0 ? ` (${onCallLabels.after(formatSeconds(afterSeconds))})` : ''}`;
}

function ShiftRow({ shift }: { shift: OnCallSchedule['shifts'][number] }): ReactNode {
  const { level, email, startsAt, endsAt, isOverride } = shift;
  // The page's idea of the server's time may be a second behind.
  const hasBegun = Date.parse(startsAt) <= serverNow() + 2000;
  return (
    <tr>
      <td>{onCallLabels[level]}</td>
      <td className="grow">
        <div className="row">
          {email}
          {isOverride && <StatusLabel tone="accent">{onCallLabels.override}</StatusLabel>}
        </div>
      </td>
      <td>
        {hasBegun ? (
          <StatusLabel tone="good">{onCallLabels.now}</StatusLabel>
        ) : (
          <FormattedTime time={startsAt} as={formatShiftTime} />
        )}
      </td>
      <td>{endsAt ? <FormattedTime time={endsAt} as={formatShiftTime} /> : onCallLabels.noEnd}</td>
    </tr>
  );
}

function TeamCard({ schedule }: { schedule: OnCallSchedule }): ReactNode {
  const { team, primary, secondary, lead, hasLookup, escalation, shifts, overrides } = schedule;
  return (
    <Card title={team} aside={<AddOverrideButton schedule={schedule} />}>
      <DescriptionList
        facts={[
          [onCallLabels.primary, primary ?? onCallLabels.nobody],
          [onCallLabels.secondary, secondary],
          [onCallLabels.lead, lead],
          [onCallLabels.escalation, escalation.map(formatStep).join(' → ')],
        ]}
      />
      {hasLookup && <p className="muted">{onCallLabels.lookup}</p>}
      {shifts.length === 0 && !hasLookup && <p className="muted">{onCallLabels.noShifts}</p>}
      {shifts.length > 0 && (
        <Table head={onCallLabels.shiftHead}>
          {shifts.map((shift) => (
            <ShiftRow key={shift.level + shift.startsAt} shift={shift} />
          ))}
        </Table>
      )}
      {overrides.length > 0 && (
        <Table head={[...onCallLabels.overrideHead, '']}>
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
      title={commonLabels.pages.onCall}
      aside={<TabFilter name="ahead" label={onCallLabels.range} choices={onCallLabels.ranges} />}
    >
      {listed.error ? <QueryErrorNotice query={listed} /> : !listed.data && <LoadingIndicator />}
      {listed.data?.total === 0 && <EmptyState title={onCallLabels.none}>{onCallLabels.noneHint}</EmptyState>}
      {listed.data?.items.map((schedule) => (
        <TeamCard key={schedule.team} schedule={schedule} />
      ))}
      {listed.data && <PaginationControls page={listed.data} />}
    </PageLayout>
  );
}
