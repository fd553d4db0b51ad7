import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { language } from '../language.ts';
import { enumLabels, incidentRecordLabels, planLabels, runLabels } from '../messages/index.ts';
import { RunStatusLabel } from '../runs/status.tsx';
import { CorrectedCause } from './corrected-cause.tsx';

type Episode = IncidentDetail['episodes'][number];

function EpisodeView({ episode, number }: { episode: Episode; number: number }): ReactNode {
  const { startedAt, outcome, diagnosis, correction, plans } = episode;
  const finding = diagnosis?.findings[0];
  return (
    <li className="stack tight">
      <h3 className="label">
        {incidentRecordLabels.episode(number)} · <RelativeTime time={startedAt} />
      </h3>
      {correction ? (
        <CorrectedCause correction={correction} finding={finding} />
      ) : (
        finding && <p>{finding.rootCause}</p>
      )}
      {plans.map(({ id, kind, descriptions, status, approval, run }) => (
        <div key={id} className="row">
          <strong>{planLabels.kind[kind]}</strong> <span>{descriptions.join(' ')}</span>
          {run ? <RunStatusLabel status={run.status} /> : <Badge>{enumLabels.plan[status]}</Badge>}
          {approval && (
            <span className="muted">
              {approval.unattended ? planLabels.unattended : planLabels.approvedBy(approval.approver)}
            </span>
          )}
          {run && <Link href={`/runs/${run.id}`}>{runLabels.see}</Link>}
        </div>
      ))}
      {outcome && <p className="muted">{language === 'en' ? outcome.reason : (outcome.reasonZh ?? outcome.reason)}</p>}
    </li>
  );
}

/** The episodes of an incident that reopened, and any cause or plan that a later one has replaced. */
export function EpisodesCard({ incident: { episodes, diagnosisId, plan } }: { incident: IncidentDetail }): ReactNode {
  const hasMore = (one: Episode): boolean =>
    one.diagnosisId !== diagnosisId || one.plans.some(({ id }) => id !== plan?.id);
  if (episodes.length === 1 && !episodes.some(hasMore)) return null;
  return (
    <Card title={incidentRecordLabels.episodes} flush>
      <ul className="list">
        {episodes.map((episode, index) => (
          <EpisodeView key={index} episode={episode} number={index + 1} />
        ))}
      </ul>
    </Card>
  );
}

/** How the incident ended. One that recovered after a fix had run did not simply recover by itself. */
export function ResolutionBadge({ incident: { resolution, episodes } }: { incident: IncidentDetail }): ReactNode {
  const wasFixed = episodes.slice(0, -1).some(({ plans }) => plans.some(({ run }) => run && run.status !== 'lapsed'));
  return (
    resolution && (
      <Badge>
        {resolution === 'recovered' && wasFixed
          ? incidentRecordLabels.recoveredAfterFix
          : enumLabels.resolution[resolution]}
      </Badge>
    )
  );
}
