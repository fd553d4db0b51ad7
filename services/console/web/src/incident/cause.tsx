import type { ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#wire';
import { Card, Points } from '../parts/layout.tsx';
import { Badge, Status } from '../parts/status.tsx';
import { diagnosis as words } from '../words/diagnosis.ts';
import { percent } from '../words/format.ts';
import { Chain } from './chain.tsx';
import { Quote } from './quote.tsx';

function Found({
  incident,
  finding,
  isRoot,
}: {
  incident: IncidentDetail;
  finding: Finding;
  isRoot?: true;
}): ReactNode {
  const { rootCause, cause, confidence, foundBy, outage, evidence } = finding;
  return (
    <div className="finding stack">
      <p className={isRoot && 'lead'}>{rootCause}</p>
      <div className="row">
        <Badge tone="accent">{cause}</Badge>
        {outage && <Badge tone="bad">{words.outage}</Badge>}
        <span className="faint">
          {words.confidence(percent(confidence))} · {words.foundBy[foundBy]}
        </span>
      </div>
      {isRoot && cause !== 'unknown' && <Chain finding={finding} alerts={incident.alerts} />}
      {evidence.length > 0 && (
        <div className="stack tight">
          <h3 className="label">{words.evidence}</h3>
          {evidence.map((one, index) => (
            <Quote key={index} incidentId={incident.id} {...one} />
          ))}
        </div>
      )}
    </div>
  );
}

function Absent({ incident: { diagnosis, state } }: { incident: IncidentDetail }): ReactNode {
  const isComing = diagnosis ? diagnosis.model?.outcome === 'pending' : state === 'ANALYZING' || state === 'NEW';
  if (isComing) return <Status tone="accent">{words.working}</Status>;
  return <p className="lead">{diagnosis?.status === 'completed' ? words.noFault : words.none}</p>;
}

export function Cause({ incident }: { incident: IncidentDetail }): ReactNode {
  const { diagnosis } = incident;
  const [root, ...others] = diagnosis?.findings ?? [];
  return (
    <Card title={words.title} aside={diagnosis?.status === 'partial' && <Badge tone="warn">{words.partial}</Badge>}>
      {root ? <Found incident={incident} finding={root} isRoot /> : <Absent incident={incident} />}
      {others.length > 0 && (
        <details>
          <summary>{words.others(others.length)}</summary>
          <div className="stack">
            {others.map((finding, index) => (
              <Found key={index} incident={incident} finding={finding} />
            ))}
          </div>
        </details>
      )}
      <Points title={words.ruledOut} points={diagnosis?.context?.ruledOut} />
      <Points title={words.limits} points={diagnosis?.limitations} />
    </Card>
  );
}
