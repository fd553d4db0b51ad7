import type { ReactNode } from 'react';
import type { Overview } from '#api-types';
import { StatusLabel } from '../components/status-indicators.tsx';
import { formatPercent, formatSeconds } from '../format.ts';
import { overviewLabels } from '../messages/index.ts';

type Name = keyof Overview['figures'];

const TONES = { met: 'good', missed: 'warn', unmeasured: 'neutral' } as const;

export function KeyFigureTiles({ figures }: Pick<Overview, 'figures'>): ReactNode {
  return (
    <ul className="tiles">
      {(Object.keys(overviewLabels.figure) as Name[]).map((name) => {
        const { value, target, better } = figures[name];
        const format = name === 'meanSecondsToResolve' ? formatSeconds : formatPercent;
        const isMet = value !== null && (better === 'higher' ? value > target : value < target);
        const verdict = value === null ? 'unmeasured' : isMet ? 'met' : 'missed';
        return (
          <li key={name} className="card padded tile">
            <span className="muted">{overviewLabels.figure[name]}</span>
            <strong>{value === null ? '–' : format(value)}</strong>
            <small className="muted">{overviewLabels.figureHint[name]}</small>
            <StatusLabel tone={TONES[verdict]}>
              {overviewLabels.target} {better === 'higher' ? '>' : '<'} {format(target)}
              {verdict !== 'unmeasured' && ` · ${overviewLabels[verdict]}`}
            </StatusLabel>
          </li>
        );
      })}
    </ul>
  );
}
