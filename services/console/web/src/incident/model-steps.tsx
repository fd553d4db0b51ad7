import type { ReactNode } from 'react';
import type { IncidentDetail, Report } from '#api-types';
import { BulletList, Card } from '../components/layout.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { formatCost, formatNumber } from '../format.ts';
import { diagnosisLabels } from '../messages/index.ts';
import { EvidenceQuote } from './evidence-quote.tsx';

const TONES = { pending: 'accent', completed: 'good', partial: 'warn', failed: 'bad', reused: 'neutral' } as const;

interface Props {
  incident: IncidentDetail;
  work: NonNullable<Report['model']>;
}

export function ModelStepsCard({ incident: { id, modelUsage }, work: { outcome, plan, steps } }: Props): ReactNode {
  return (
    <Card title={diagnosisLabels.model} aside={<Badge tone={TONES[outcome]}>{diagnosisLabels.outcome[outcome]}</Badge>}>
      <BulletList title={diagnosisLabels.modelPlan} points={plan} />
      {steps.length > 0 && (
        <ol className="timeline">
          {steps.map(({ decision, why, calls }, step) => (
            <li key={step} className="accent stack tight">
              <p>
                <strong>{diagnosisLabels.decision[decision]}</strong> · {why}
              </p>
              {calls.map(({ call, source, result = source }, index) => (
                <EvidenceQuote key={index} incidentId={id} source={source} storedAs={result} quote={call} />
              ))}
            </li>
          ))}
        </ol>
      )}
      <p className="muted">{diagnosisLabels.usage(formatNumber(modelUsage.tokens), formatCost(modelUsage.cost))}</p>
    </Card>
  );
}
