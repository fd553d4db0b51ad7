import type { ReactNode } from 'react';
import type { Draft, Page, Tuning } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { Pager, useFilters } from '../parts/filters.tsx';
import { type Fields, ReasonField, TextField } from '../parts/form.tsx';
import { Card, Empty } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Badge } from '../parts/status.tsx';
import { IncidentLink } from '../parts/text.tsx';
import { knowledge } from '../words/knowledge.ts';
import { plan } from '../words/plan.ts';

const LONGEST_DRAFT = 50_000;

function DraftItem({ draft: { id, kind, title, text, incidentIds } }: { draft: Draft }): ReactNode {
  const mayApprove = useRole(kind === 'sop' ? 'admin' : 'operator');
  const mayReject = useRole('operator');
  const post = (deed: string) => (fields: Fields) => call('POST', `/drafts/${id}/${deed}`, fields);
  return (
    <li className="stack tight">
      <div className="row apart">
        <div className="row">
          <strong>{title}</strong>
          <Badge>{knowledge.draftKind[kind]}</Badge>
          {incidentIds.map((one) => (
            <IncidentLink key={one} id={one} />
          ))}
        </div>
        <div className="row">
          {mayApprove && (
            <Deed label={plan.approve} title={title} act={post('approve')}>
              <TextField
                label={knowledge.text}
                name="text"
                className="draft"
                rows={18}
                maxLength={LONGEST_DRAFT}
                defaultValue={text}
                required
              />
            </Deed>
          )}
          {mayReject && (
            <Deed label={plan.reject} title={title} act={post('reject')}>
              <ReasonField />
            </Deed>
          )}
        </div>
      </div>
      <details>
        <summary>{knowledge.read}</summary>
        <pre>{text}</pre>
      </details>
    </li>
  );
}

function TuningItem({ tuning }: { tuning: Tuning }): ReactNode {
  const { id, team, threshold, from, to, samples, wrongBefore, wrongAfter } = tuning;
  const mayApprove = useRole('admin');
  const mayReject = useRole('operator');
  const step = `${team ?? knowledge.noTeam} · ${knowledge.threshold[threshold]}: ${from} → ${to}`;
  return (
    <li className="row apart">
      <div>
        <strong>{step}</strong>
        <p className="faint">{knowledge.effect(samples, wrongBefore, wrongAfter)}</p>
      </div>
      <div className="row">
        {mayApprove && (
          <Deed label={plan.approve} title={step} act={() => call('POST', `/tunings/${id}/approve`)}>
            <p>{knowledge.moreFreedom}</p>
          </Deed>
        )}
        {mayReject && <Deed label={plan.reject} act={() => call('POST', `/tunings/${id}/reject`)} />}
      </div>
    </li>
  );
}

export function Review(): ReactNode {
  const drafts = useApi<Page<Draft>>('/drafts', { status: 'pending', ...useFilters() });
  const tunings = useApi<Page<Tuning>>('/tunings', { status: 'proposed' });
  return (
    <>
      <Card title={knowledge.drafts} flush>
        <Loaded query={drafts}>
          {(page) => (
            <>
              {page.total === 0 && <Empty title={knowledge.noDrafts}>{knowledge.noDraftsHint}</Empty>}
              <ul className="list">
                {page.items.map((draft) => (
                  <DraftItem key={draft.id} draft={draft} />
                ))}
              </ul>
              <Pager page={page} />
            </>
          )}
        </Loaded>
      </Card>
      <Card title={knowledge.tunings} flush>
        <Loaded query={tunings}>
          {({ items }) => (
            <>
              {items.length === 0 && <Empty title={knowledge.noTunings} />}
              <ul className="list">
                {items.map((tuning) => (
                  <TuningItem key={tuning.id} tuning={tuning} />
                ))}
              </ul>
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
