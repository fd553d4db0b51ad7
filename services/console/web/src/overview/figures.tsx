import type { ReactNode } from 'react';
import type { Overview } from '#wire';
import { Status } from '../parts/status.tsx';
import { percent, span } from '../words/format.ts';
import { overview as words } from '../words/overview.ts';

type Name = keyof Overview['figures'];

const TONES = { met: 'good', missed: 'warn', unmeasured: 'quiet' } as const;

export function Figures({ figures }: Pick<Overview, 'figures'>): ReactNode {
  return (
    <ul className="tiles">
      {(Object.keys(words.figure) as Name[]).map((name) => {
        const { value, target, better } = figures[name];
        const format = name === 'meanSecondsToResolve' ? span : percent;
        const isMet = value !== null && (better === 'higher' ? value > target : value < target);
        const verdict = value === null ? 'unmeasured' : isMet ? 'met' : 'missed';
        return (
          <li key={name} className="card padded tile">
            <span className="faint">{words.figure[name]}</span>
            <strong>{value === null ? '–' : format(value)}</strong>
            <Status tone={TONES[verdict]}>
              {words.target} {better === 'higher' ? '>' : '<'} {format(target)}
              {verdict !== 'unmeasured' && ` · ${words[verdict]}`}
            </Status>
          </li>
        );
      })}
    </ul>
  );
}
