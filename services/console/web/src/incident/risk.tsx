import { fromStoredReason, fromStoredReasons } from '@dod/runtime/text';
import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { formatNumber } from '../format.ts';
import { language, translate } from '../language.ts';
import { enumLabels, planLabels } from '../messages/index.ts';

type Decision = NonNullable<IncidentDetail['decision']>;

const TONES = { low: 'good', medium: 'warn', high: 'bad', critical: 'bad' } as const;

export function RiskBadge({ level }: { level: Decision['riskLevel'] }): ReactNode {
  return <Badge tone={TONES[level]}>{enumLabels.risk[level]}</Badge>;
}

export function RiskCard({ decision }: { decision: Decision }): ReactNode {
  const { riskScore, factors } = decision;
  const reasons = fromStoredReasons(decision).map((reason) => reason[language]);
  return (
    <Card title={planLabels.risk} aside={<span className="muted">{planLabels.score(formatNumber(riskScore))}</span>}>
      <ul className="bar-list">
        {factors.map(({ name, value, contribution, ...stored }) => (
          <li key={name}>
            <span>{planLabels.factor[name]}</span>
            <span className="muted">+{formatNumber(contribution)}</span>
            <progress aria-label={planLabels.factor[name]} value={value} max={100} />
            <small>{fromStoredReason(stored)[language]}</small>
          </li>
        ))}
      </ul>
      {reasons.length > 0 && <p>{reasons.join(translate(' ', ''))}</p>}
    </Card>
  );
}
