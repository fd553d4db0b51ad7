import type { ReactNode } from 'react';
import type { Answer } from '#api-types';
import { Badge, StatusLabel } from '../components/status-indicators.tsx';
import { Markdown } from '../knowledge/markdown.tsx';
import { askLabels } from '../messages/index.ts';
import { type ConversationTurn, isAnswering } from './conversation.ts';

function AnswerSources({
  answer: { status, answeredBy, grounded, sources, unanswered },
}: {
  answer: Answer;
}): ReactNode {
  return (
    <>
      {!grounded && <p className="notice warn">{askLabels.ungrounded}</p>}
      {unanswered && unanswered.length > 0 && <p className="notice warn">{askLabels.silent(unanswered.join(', '))}</p>}
      {sources.length > 0 && (
        <details>
          <summary>{askLabels.sources(sources.length)}</summary>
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
        {status !== 'unanswered' && <Badge>{askLabels.by[answeredBy]}</Badge>}
        {status !== 'completed' && <Badge tone="warn">{askLabels.status[status]}</Badge>}
      </div>
    </>
  );
}

export function QuestionAndAnswer({ turn }: { turn: ConversationTurn }): ReactNode {
  const { question, steps, text, answer, error } = turn;
  return (
    <>
      <p className="question prose">{question}</p>
      <div className="card padded stack" aria-busy={isAnswering(turn)}>
        {steps.length > 0 && (
          <details open={isAnswering(turn)}>
            <summary>{askLabels.steps(steps.length)}</summary>
            <ol className="muted">
              {steps.map((step, index) => (
                <li key={index}>{step}</li>
              ))}
            </ol>
          </details>
        )}
        {text && (answer?.answeredBy === 'model' ? <Markdown text={text} /> : <p className="prose">{text}</p>)}
        {isAnswering(turn) && <StatusLabel tone="accent">{askLabels.working}</StatusLabel>}
        {error && <p className="notice bad">{error}</p>}
        {answer && <AnswerSources answer={answer} />}
      </div>
    </>
  );
}
