import type { ReactNode } from 'react';
import type { Overview } from '#api-types';
import { StatusLabel } from '../components/status.tsx';
import { formatPercent, formatSeconds } from '../format.ts';
import { overviewText } from '../messages/index.ts';

type Name = keyof Overview['figures'];

const TONES = { met: 'good', missed: 'warn', unmeasured: 'neutral' } as const;

export function FigureTiles({ figures }: Pick<Overview, 'figures'>): ReactNode {
  return (
    <ul className="tiles">
      {(Object.keys(overviewText.figure) as Name[]).map((name) => {
        const { value, target, better } = figures[name];
        const format = name === 'meanSecondsToResolve' ? formatSeconds : formatPercent;
        const isMet = value !== null && (better === 'higher' ? value > target : value < target);
        const verdict = value === null ? 'unmeasured' : isMet ? 'met' : 'missed';
        return (
          <li key={name} className="card padded tile">
            <span className="muted">{overviewText.figure[name]}</span>
            <strong>{value === null ? '–' : format(value)}</strong>
            <small className="muted">{overviewText.figureHint[name]}</small>
            <StatusLabel tone={TONES[verdict]}>
              {overviewText.target} {better === 'higher' ? '>' : '<'} {format(target)}
              {verdict !== 'unmeasured' && ` · ${overviewText[verdict]}`}
            </StatusLabel>
          </li>
        );
      })}
    </ul>
  );
}
