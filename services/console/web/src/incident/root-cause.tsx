import type { ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#api-types';
import { BulletList, Card } from '../components/layout.tsx';
import { Badge, StatusLabel } from '../components/status.tsx';
import { formatPercent } from '../format.ts';
import { diagnosisText } from '../messages/index.ts';
import { CausalChain } from './causal-chain.tsx';
import { CorrectedCause } from './correction.tsx';
import { EvidenceQuote } from './evidence-quote.tsx';

function FindingView({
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
        {outage && <Badge tone="bad">{diagnosisText.outage}</Badge>}
        <span className="muted">
          {diagnosisText.confidence(formatPercent(confidence))} · {diagnosisText.foundBy[foundBy]}
        </span>
      </div>
      {isRoot && cause !== 'unknown' && <CausalChain finding={finding} alerts={incident.alerts} />}
      {evidence.length > 0 && (
        <div className="stack tight">
          <h3 className="label">{diagnosisText.evidence}</h3>
          {evidence.map((one, index) => (
            <EvidenceQuote key={index} incidentId={incident.id} {...one} />
          ))}
        </div>
      )}
    </div>
  );
}

function NoFinding({ incident: { diagnosis, state } }: { incident: IncidentDetail }): ReactNode {
  const isComing = diagnosis ? diagnosis.model?.outcome === 'pending' : state === 'ANALYZING' || state === 'NEW';
  if (isComing) return <StatusLabel tone="accent">{diagnosisText.working}</StatusLabel>;
  return <p className="lead">{diagnosis?.status === 'completed' ? diagnosisText.noFault : diagnosisText.none}</p>;
}

export function RootCauseCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { diagnosis, correction } = incident;
  const [root, ...others] = diagnosis?.findings ?? [];
  if (correction)
    return (
      <Card title={diagnosisText.title}>
        <CorrectedCause correction={correction} finding={root} />
      </Card>
    );
  return (
    <Card
      title={diagnosisText.title}
      aside={diagnosis?.status === 'partial' && <Badge tone="warn">{diagnosisText.partial}</Badge>}
    >
      {root ? <FindingView incident={incident} finding={root} isRoot /> : <NoFinding incident={incident} />}
      {others.length > 0 && (
        <details>
          <summary>{diagnosisText.others(others.length)}</summary>
          <div className="stack">
            {others.map((finding, index) => (
              <FindingView key={index} incident={incident} finding={finding} />
            ))}
          </div>
        </details>
      )}
      <BulletList title={diagnosisText.ruledOut} points={diagnosis?.context?.ruledOut} />
      <BulletList title={diagnosisText.limits} points={diagnosis?.limitations} />
    </Card>
  );
}
