import type { ReactNode } from 'react';
import type { IncidentDetail } from '#wire';
import { Card } from '../parts/layout.tsx';
import { Badge } from '../parts/status.tsx';
import { count } from '../words/format.ts';
import { plan } from '../words/plan.ts';
import { terms } from '../words/terms.ts';

type Decision = NonNullable<IncidentDetail['decision']>;

const TONES = { low: 'good', medium: 'warn', high: 'bad', critical: 'bad' } as const;

export function RiskBadge({ level }: { level: Decision['riskLevel'] }): ReactNode {
  return <Badge tone={TONES[level]}>{terms.risk[level]}</Badge>;
}

export function Risk({ decision: { riskScore, factors, reasons } }: { decision: Decision }): ReactNode {
  return (
    <Card title={plan.risk} aside={<span className="faint">{plan.score(count(riskScore))}</span>}>
      <ul className="shares">
        {factors.map(({ name, value, contribution, reason }) => (
          <li key={name}>
            <span>{plan.factor[name]}</span>
            <span className="faint">+{count(contribution)}</span>
            <progress aria-label={plan.factor[name]} value={value} max={100} />
            <small>{reason}</small>
          </li>
        ))}
      </ul>
      {reasons.length > 0 && <p>{reasons.join(' ')}</p>}
    </Card>
  );
}
