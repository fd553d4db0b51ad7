import type { ReactNode } from 'react';
import type { Page as Listed, Silence } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { serverNow } from '../api/server-time.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { TabFilter, useFilters } from '../parts/filters.tsx';
import { Field, type Fields, TextField } from '../parts/form.tsx';
import { Empty, Page } from '../parts/layout.tsx';
import { PagedTable } from '../parts/paged-table.tsx';
import { Status } from '../parts/status.tsx';
import { IncidentLink } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { moment } from '../words/format.ts';
import { shell } from '../words/shell.ts';
import { silences } from '../words/silences.ts';
import { SilenceFields } from './fields.tsx';

const TONES = { active: 'good', pending: 'accent', ended: 'quiet' } as const;

function statusOf({ startsAt, endsAt }: Silence): keyof typeof TONES {
  if (Date.parse(endsAt) <= serverNow()) return 'ended';
  return Date.parse(startsAt) > serverNow() ? 'pending' : 'active';
}

function create({ matchers = '', startsAt, ...rest }: Fields): Promise<unknown> {
  return call('POST', '/silences', {
    ...rest,
    matchers: matchers.split(/\s*\n\s*/),
    startsAt: startsAt && new Date(startsAt).toISOString(),
  });
}

function Row({ silence }: { silence: Silence }): ReactNode {
  const mayEnd = useRole('operator');
  const status = statusOf(silence);
  const what = (
    <div className="row">
      {silence.incidentId && <IncidentLink id={silence.incidentId} />}
      {silence.matchers.map((matcher) => (
        <code key={matcher} className="chip">
          {matcher}
        </code>
      ))}
      {silence.comment && <span className="faint">{silence.comment}</span>}
      {status === 'pending' && (
        <span>
          {silences.starts} <Time time={silence.startsAt} as={moment} />
        </span>
      )}
    </div>
  );
  return (
    <tr>
      <td>
        <Status tone={TONES[status]}>{silences.status[status]}</Status>
      </td>
      <td className="fill">{what}</td>
      <td className="faint">{silence.createdBy}</td>
      <td>
        <Time time={silence.endsAt} as={moment} />
      </td>
      <td>
        {mayEnd && status !== 'ended' && (
          <Deed label={silences.end} title={silences.endTitle} act={() => call('DELETE', `/silences/${silence.id}`)}>
            {what}
            <p>{silences.endHint}</p>
          </Deed>
        )}
      </td>
    </tr>
  );
}

export function SilencesPage(): ReactNode {
  const listed = useApi<Listed<Silence>>('/silences', useFilters('all'));
  const mayCreate = useRole('operator');
  return (
    <Page
      title={shell.pages.silences}
      aside={
        <>
          <TabFilter name="all" label={silences.which} choices={{ '': silences.current, true: silences.all }} />
          {mayCreate && (
            <Deed label={silences.create} primary act={create}>
              <TextField
                label={silences.matchers}
                name="matchers"
                placeholder={'namespace="shop"\nalertname=~"Kube.*"'}
                spellCheck={false}
                required
              />
              <SilenceFields />
              <Field label={silences.startsAt} name="startsAt" type="datetime-local" />
            </Deed>
          )}
        </>
      }
    >
      <PagedTable
        query={listed}
        head={[...silences.head, '']}
        nothing={<Empty title={silences.none}>{silences.noneHint}</Empty>}
      >
        {(silence) => <Row key={silence.id} silence={silence} />}
      </PagedTable>
    </Page>
  );
}
