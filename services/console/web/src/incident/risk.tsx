import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { formatNumber } from '../format.ts';
import { enumLabels, planLabels } from '../messages/index.ts';

type Decision = NonNullable<IncidentDetail['decision']>;

const TONES = { low: 'good', medium: 'warn', high: 'bad', critical: 'bad' } as const;

export function RiskBadge({ level }: { level: Decision['riskLevel'] }): ReactNode {
  return <Badge tone={TONES[level]}>{enumLabels.risk[level]}</Badge>;
}

export function RiskCard({ decision: { riskScore, factors, reasons } }: { decision: Decision }): ReactNode {
  return (
    <Card title={planLabels.risk} aside={<span className="muted">{planLabels.score(formatNumber(riskScore))}</span>}>
      <ul className="bar-list">
        {factors.map(({ name, value, contribution, reason }) => (
          <li key={name}>
            <span>{planLabels.factor[name]}</span>
            <span className="muted">+{formatNumber(contribution)}</span>
            <progress aria-label={planLabels.factor[name]} value={value} max={100} />
            <small>{reason}</small>
          </li>
        ))}
      </ul>
      {reasons.length > 0 && <p>{reasons.join(' ')}</p>}
    </Card>
  );
}
