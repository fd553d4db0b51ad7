import type { ReactNode } from 'react';
import type { Report } from '#wire';
import { Card, Points } from '../parts/layout.tsx';
import { IncidentLink, Snippet } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { diagnosis } from '../words/diagnosis.ts';
import { nameOf } from './resource.ts';

export function Advice({ report: { recommendations, context } }: { report: Report }): ReactNode {
  const { rollouts = [], relatedAlerts = [] } = context ?? {};
  if (recommendations.length + rollouts.length + relatedAlerts.length === 0) return null;
  return (
    <Card title={diagnosis.advice}>
      {recommendations.map(({ action, command, risk }, index) => (
        <div key={index} className="stack tight">
          <p>
            {action} {risk && <span className="faint">· {risk}</span>}
          </p>
          {command && <Snippet text={command} />}
        </div>
      ))}
      <Points
        title={diagnosis.rollouts}
        points={rollouts.map(({ resource, revision, at, changes }) => (
          <>
            {nameOf(resource)}, {diagnosis.revision(revision)}, <Ago time={at} />{' '}
            <span className="faint">{changes.map((change) => ` · ${change}`)}</span>
          </>
        ))}
      />
      <Points
        title={diagnosis.related}
        points={relatedAlerts.map(({ name, incidentId }) => (
          <p key={name}>
            {name} {incidentId && <IncidentLink id={incidentId} />}
          </p>
        ))}
      />
    </Card>
  );
}
