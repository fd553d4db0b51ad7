import type { ReactNode } from 'react';
import type { Answer } from '#api-types';
import { Badge, StatusLabel } from '../components/status.tsx';
import { Markdown } from '../knowledge/markdown.tsx';
import { askText } from '../messages/index.ts';
import { type ConversationTurn, isAnswering } from './conversation.ts';

function AnswerSources({
  answer: { status, answeredBy, grounded, sources, unanswered },
}: {
  answer: Answer;
}): ReactNode {
  return (
    <>
      {!grounded && <p className="notice warn">{askText.ungrounded}</p>}
      {unanswered && unanswered.length > 0 && <p className="notice warn">{askText.silent(unanswered.join(', '))}</p>}
      {sources.length > 0 && (
        <details>
          <summary>{askText.sources(sources.length)}</summary>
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
        {status !== 'unanswered' && <Badge>{askText.by[answeredBy]}</Badge>}
        {status !== 'completed' && <Badge tone="warn">{askText.status[status]}</Badge>}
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
            <summary>{askText.steps(steps.length)}</summary>
            <ol className="muted">
              {steps.map((step, index) => (
                <li key={index}>{step}</li>
              ))}
            </ol>
          </details>
        )}
        {text && (answer?.answeredBy === 'model' ? <Markdown text={text} /> : <p className="prose">{text}</p>)}
        {isAnswering(turn) && <StatusLabel tone="accent">{askText.working}</StatusLabel>}
        {error && <p className="notice bad">{error}</p>}
        {answer && <AnswerSources answer={answer} />}
      </div>
    </>
  );
}
