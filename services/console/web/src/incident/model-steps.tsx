import type { ReactNode } from 'react';
import type { IncidentDetail, Report } from '#wire';
import { Card, Points } from '../parts/layout.tsx';
import { Badge } from '../parts/status.tsx';
import { diagnosis } from '../words/diagnosis.ts';
import { count, money } from '../words/format.ts';
import { Quote } from './quote.tsx';

const TONES = { pending: 'accent', completed: 'good', partial: 'warn', failed: 'bad', reused: 'quiet' } as const;

interface Props {
  incident: IncidentDetail;
  work: NonNullable<Report['model']>;
}

export function ModelSteps({ incident: { id, modelUsage }, work: { outcome, plan, steps } }: Props): ReactNode {
  return (
    <Card title={diagnosis.model} aside={<Badge tone={TONES[outcome]}>{diagnosis.outcome[outcome]}</Badge>}>
      <Points title={diagnosis.modelPlan} points={plan} />
      {steps.length > 0 && (
        <ol className="timeline">
          {steps.map(({ decision, why, calls }, step) => (
            <li key={step} className="accent stack tight">
              <p>
                <strong>{diagnosis.decision[decision]}</strong> · {why}
              </p>
              {calls.map(({ call, source }, index) => (
                <Quote key={index} incidentId={id} source={source} quote={call} />
              ))}
            </li>
          ))}
        </ol>
      )}
      <p className="faint">{diagnosis.usage(count(modelUsage.tokens), money(modelUsage.cost))}</p>
    </Card>
  );
}
