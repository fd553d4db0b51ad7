import type { ReactNode } from 'react';
import type { Page, Silence } from '#api-types';
import { callApi } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { serverNow } from '../api/server-time.ts';
import { ActionButton } from '../components/action-button.tsx';
import { TabFilter, useUrlFilters } from '../components/filters.tsx';
import { type FormValues, InputField } from '../components/form.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { IncidentLink } from '../components/links-and-snippets.tsx';
import { PagedTable } from '../components/paged-table.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatDateTime } from '../format.ts';
import { commonLabels, silenceLabels } from '../messages/index.ts';
import { SilenceFields } from './fields.tsx';
import { MaintenanceWindowsCard } from './maintenance-windows.tsx';
import { MatchersField, splitLines } from './matchers-field.tsx';

const TONES = { active: 'good', pending: 'accent', ended: 'neutral' } as const;

function getSilenceStatus({ startsAt, endsAt }: Silence): keyof typeof TONES {
  if (Date.parse(endsAt) <= serverNow()) return 'ended';
  return Date.parse(startsAt) > serverNow() ? 'pending' : 'active';
}

function create({ matchers = '', startsAt, ...rest }: FormValues): Promise<unknown> {
  return callApi('POST', '/silences', {
    ...rest,
    matchers: splitLines(matchers),
    startsAt: startsAt && new Date(startsAt).toISOString(),
  });
}

function Row({ silence }: { silence: Silence }): ReactNode {
  const status = getSilenceStatus(silence);
  const what = (
    <div className="row">
      {silence.incidentId && <IncidentLink id={silence.incidentId} />}
      {silence.matchers.map((matcher) => (
        <code key={matcher} className="chip">
          {matcher}
        </code>
      ))}
      {silence.comment && <span className="muted">{silence.comment}</span>}
      {silence.endedBy && <span>{silenceLabels.endedBy(silence.endedBy)}</span>}
      {status === 'pending' && (
        <span>
          {silenceLabels.starts} <FormattedTime time={silence.startsAt} as={formatDateTime} />
        </span>
      )}
    </div>
  );
  return (
    <tr>
      <td>
        <StatusLabel tone={TONES[status]}>{silenceLabels.status[status]}</StatusLabel>
      </td>
      <td className="grow">{what}</td>
      <td className="muted">
        <div className="person">{silence.createdBy}</div>
      </td>
      <td>
        <FormattedTime time={silence.endsAt} as={formatDateTime} />
      </td>
      <td>
        {status !== 'ended' && (
          <ActionButton
            label={silenceLabels.end}
            title={silenceLabels.endTitle}
            action={() => callApi('DELETE', `/silences/${silence.id}`)}
          >
            {what}
            <p>{silenceLabels.endHint}</p>
          </ActionButton>
        )}
      </td>
    </tr>
  );
}

export function SilencesPage(): ReactNode {
  const listed = useApiQuery<Page<Silence>>('/silences', useUrlFilters('all'));
  return (
    <PageLayout
      title={commonLabels.pages.silences}
      aside={
        <>
          <TabFilter
            name="all"
            label={silenceLabels.which}
            choices={{ '': silenceLabels.current, true: silenceLabels.all }}
          />
          <ActionButton label={silenceLabels.create} primary action={create}>
            <MatchersField />
            <SilenceFields />
            <InputField label={silenceLabels.startsAt} name="startsAt" type="datetime-local" />
          </ActionButton>
        </>
      }
    >
      <PagedTable
        query={listed}
        head={[...silenceLabels.head, '']}
        emptyState={<EmptyState title={silenceLabels.none}>{silenceLabels.noneHint}</EmptyState>}
      >
        {(silence) => <Row key={silence.id} silence={silence} />}
      </PagedTable>
      <MaintenanceWindowsCard />
    </PageLayout>
  );
}
