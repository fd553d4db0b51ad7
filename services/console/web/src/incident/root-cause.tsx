import type { ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#api-types';
import { BulletList, Card } from '../components/layout.tsx';
import { Badge, SEVERITY_TONES, StatusLabel } from '../components/status-indicators.tsx';
import { formatPercent } from '../format.ts';
import { diagnosisLabels, enumLabels } from '../messages/index.ts';
import { CausalChain } from './causal-chain.tsx';
import { CorrectedCause } from './corrected-cause.tsx';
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
  const { rootCause, cause, severity, confidence, foundBy, outage, evidence } = finding;
  return (
    <div className="finding stack">
      <p className={isRoot && 'lead'}>{rootCause}</p>
      <div className="row">
        <Badge tone="accent">{cause}</Badge>
        {severity && <Badge tone={SEVERITY_TONES[severity]}>{enumLabels.severity[severity]}</Badge>}
        {outage && <Badge tone="bad">{diagnosisLabels.outage}</Badge>}
        <span className="muted">
          {diagnosisLabels.confidence(formatPercent(confidence))} · {diagnosisLabels.foundBy[foundBy]}
        </span>
      </div>
      {isRoot && cause !== 'unknown' && <CausalChain finding={finding} alerts={incident.alerts} />}
      {evidence.length > 0 && (
        <div className="stack tight">
          <h3 className="label">{diagnosisLabels.evidence}</h3>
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
  if (isComing) return <StatusLabel tone="accent">{diagnosisLabels.working}</StatusLabel>;
  return <p className="lead">{diagnosis?.status === 'completed' ? diagnosisLabels.noFault : diagnosisLabels.none}</p>;
}

export function RootCauseCard({ incident }: { incident: IncidentDetail }): ReactNode {
  const { diagnosis, correction } = incident;
  const [root, ...others] = diagnosis?.findings ?? [];
  if (correction)
    return (
      <Card title={diagnosisLabels.title}>
        <CorrectedCause correction={correction} finding={root} />
      </Card>
    );
  return (
    <Card
      title={diagnosisLabels.title}
      aside={diagnosis?.status === 'partial' && <Badge tone="warn">{diagnosisLabels.partial}</Badge>}
    >
      {others.length > 0 && diagnosis?.summary && <p className="muted">{diagnosis.summary}</p>}
      {root ? <FindingView incident={incident} finding={root} isRoot /> : <NoFinding incident={incident} />}
      {others.length > 0 && (
        <details>
          <summary>{diagnosisLabels.others(others.length)}</summary>
          <div className="stack">
            {others.map((finding, index) => (
              <FindingView key={index} incident={incident} finding={finding} />
            ))}
          </div>
        </details>
      )}
      <BulletList title={diagnosisLabels.ruledOut} points={diagnosis?.context?.ruledOut} />
      <BulletList title={diagnosisLabels.limits} points={diagnosis?.limitations} />
    </Card>
  );
}
