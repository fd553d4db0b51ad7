import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status.tsx';
import { RelativeTime } from '../components/time.tsx';
import { language } from '../language.ts';
import { enumLabels, planText, recordText, runText } from '../messages/index.ts';
import { RunStatus } from '../runs/status.tsx';
import { CorrectedCause } from './correction.tsx';

type Episode = IncidentDetail['episodes'][number];

function EpisodeView({ episode, number }: { episode: Episode; number: number }): ReactNode {
  const { startedAt, outcome, diagnosis, correction, plans } = episode;
  const finding = diagnosis?.findings[0];
  return (
    <li className="stack tight">
      <h3 className="label">
        {recordText.episode(number)} · <RelativeTime time={startedAt} />
      </h3>
      {correction ? (
        <CorrectedCause correction={correction} finding={finding} />
      ) : (
        finding && <p>{finding.rootCause}</p>
      )}
      {plans.map(({ id, kind, descriptions, status, approval, run }) => (
        <div key={id} className="row">
          <strong>{planText.kind[kind]}</strong> <span>{descriptions.join(' ')}</span>
          {run ? <RunStatus status={run.status} /> : <Badge>{enumLabels.plan[status]}</Badge>}
          {approval && (
            <span className="muted">
              {approval.unattended ? planText.unattended : planText.approvedBy(approval.approver)}
            </span>
          )}
          {run && <Link href={`/runs/${run.id}`}>{runText.see}</Link>}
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
    <Card title={recordText.episodes} flush>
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
        {resolution === 'recovered' && wasFixed ? recordText.recoveredAfterFix : enumLabels.resolution[resolution]}
      </Badge>
    )
  );
}
