import type { ReactNode } from 'react';
import type { Answer } from '#wire';
import { Badge, Status } from '../parts/status.tsx';
import { ask } from '../words/ask.ts';
import { isAnswering, type Turn } from './conversation.ts';

function Grounds({ answer: { status, answeredBy, grounded, sources, unanswered } }: { answer: Answer }): ReactNode {
  return (
    <>
      {!grounded && <p className="notice warn">{ask.ungrounded}</p>}
      {unanswered && unanswered.length > 0 && <p className="notice warn">{ask.silent(unanswered.join(', '))}</p>}
      {sources.length > 0 && (
        <details>
          <summary>{ask.sources(sources.length)}</summary>
          <div className="stack tight">
            {sources.map(({ source, quote, cluster }, index) => (
              <div key={index} className="quote">
                {quote && <code>{quote}</code>}
                <small>{[cluster, source].filter(Boolean).join(' · ')}</small>
              </div>
            ))}
          </div>
        </details>
      )}
      <div className="row">
        {status !== 'unanswered' && <Badge>{ask.by[answeredBy]}</Badge>}
        {status !== 'completed' && <Badge tone="warn">{ask.status[status]}</Badge>}
      </div>
    </>
  );
}

export function Exchange({ turn }: { turn: Turn }): ReactNode {
  const { question, steps, text, answer, error } = turn;
  return (
    <>
      <p className="question prose">{question}</p>
      <div className="card padded stack" aria-busy={isAnswering(turn)}>
        {steps.length > 0 && (
          <details open={isAnswering(turn)}>
            <summary>{ask.steps(steps.length)}</summary>
            <ol className="faint">
              {steps.map((step, index) => (
                <li key={index}>{step}</li>
              ))}
            </ol>
          </details>
        )}
        {text && <p className="prose">{text}</p>}
        {isAnswering(turn) && <Status tone="accent">{ask.working}</Status>}
        {error && <p className="notice bad">{error}</p>}
        {answer && <Grounds answer={answer} />}
      </div>
    </>
  );
}
