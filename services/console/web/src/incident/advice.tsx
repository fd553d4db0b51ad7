import type { ReactNode } from 'react';
import type { Report } from '#api-types';
import { BulletList, Card } from '../components/layout.tsx';
import { CodeSnippet, IncidentLink } from '../components/text.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatResourceName } from '../format.ts';
import { diagnosisText } from '../messages/index.ts';

export function AdviceCard({ report: { recommendations, context } }: { report: Report }): ReactNode {
  const { rollouts = [], relatedAlerts = [] } = context ?? {};
  if (recommendations.length + rollouts.length + relatedAlerts.length === 0) return null;
  return (
    <Card title={diagnosisText.advice}>
      {recommendations.map(({ action, command, risk }, index) => (
        <div key={index} className="stack tight">
          <p>
            {action} {risk && <span className="muted">· {risk}</span>}
          </p>
          {command && <CodeSnippet text={command} />}
        </div>
      ))}
      <BulletList
        title={diagnosisText.rollouts}
        points={rollouts.map(({ resource, revision, at, changes }) => (
          <>
            {formatResourceName(resource)}, {diagnosisText.revision(revision)}, <RelativeTime time={at} />{' '}
            <span className="muted">{changes.map((change) => ` · ${change}`)}</span>
          </>
        ))}
      />
      <BulletList
        title={diagnosisText.related}
        points={relatedAlerts.map(({ name, incidentId }) => (
          <p key={name}>
            {name} {incidentId && <IncidentLink id={incidentId} />}
          </p>
        ))}
      />
    </Card>
  );
}
