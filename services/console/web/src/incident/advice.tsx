import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { BulletList, Card } from '../components/layout.tsx';
import { CodeSnippet, IncidentLink } from '../components/links-and-snippets.tsx';
import { RelativeTime } from '../components/time.tsx';
import { formatResourceName } from '../format.ts';
import { diagnosisLabels } from '../messages/index.ts';

export function AdviceCard({ incident: { diagnosis, recommendations } }: { incident: IncidentDetail }): ReactNode {
  const context = diagnosis?.context;
  const { rollouts = [], relatedAlerts = [] } = context ?? {};
  // A report stored by an earlier version has only its rollouts.
  const changes =
    context?.changes ??
    rollouts.map((one) => ({ ...one, summary: [diagnosisLabels.revision(one.revision), ...one.changes].join('; ') }));
  const logs = context?.logs;
  if (recommendations.length + changes.length + relatedAlerts.length === 0 && !logs) return null;
  return (
    <Card title={recommendations.length > 0 ? diagnosisLabels.advice : diagnosisLabels.background}>
      {recommendations.map(({ action, command, risk }, index) => (
        <div key={index} className="stack tight">
          <p>
            {action} {risk && <span className="muted">· {risk}</span>}
          </p>
          {command && <CodeSnippet text={command} />}
        </div>
      ))}
      <BulletList
        title={diagnosisLabels.changes}
        points={changes.map(({ resource, at, summary }) => (
          <>
            <RelativeTime time={at} /> {formatResourceName(resource)} <span className="muted">· {summary}</span>
          </>
        ))}
      />
      <BulletList
        title={diagnosisLabels.logs}
        points={(logs ? [logs.read] : []).concat(
          logs?.errors.map(
            ({ resource, count, message, note }) => `${resource.name}, ×${count}: ${message} (${note})`,
          ) ?? [],
        )}
      />
      <BulletList
        title={diagnosisLabels.related}
        points={relatedAlerts.map(({ name, incidentId }) => (
          <p key={name}>
            {name} {incidentId && <IncidentLink id={incidentId} />}
          </p>
        ))}
      />
    </Card>
  );
}
