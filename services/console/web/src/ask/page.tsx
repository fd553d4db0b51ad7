import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { TabFilter, useUrlFilter } from '../components/filters.tsx';
import { createSubmitHandler } from '../components/form.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { askLabels, commonLabels } from '../messages/index.ts';
import {
  askQuestion,
  clearConversation,
  isAnswering,
  MAX_QUESTION_LENGTH,
  stopAnswer,
  useConversation,
} from './conversation.ts';
import { QuestionAndAnswer } from './question-and-answer.tsx';

const MODES = { '': askLabels.modes.ask, query: askLabels.modes.query };

/** While an input method is composing, Enter picks a word. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function AskPage(): ReactNode {
  const turns = useConversation();
  const isBusy = turns.some(isAnswering);
  const [mode] = useUrlFilter('mode');
  const [clusters, setClusters] = useUrlFilter('clusters');
  const path = `${clusters ? '/federation' : ''}/${mode === 'query' ? 'query' : 'ask'}`;
  useEffect(() => {
    [...document.querySelectorAll('.question')].at(-1)?.scrollIntoView();
  }, [turns.length, isBusy]);

  const onSubmit = createSubmitHandler(({ question }, form) => {
    if (!question || isBusy) return;
    void askQuestion(path, question);
    (form.elements.namedItem('question') as HTMLTextAreaElement).value = '';
  });

  return (
    <PageLayout
      title={commonLabels.pages.ask}
      aside={
        turns.length > 0 && (
          <button type="button" disabled={isBusy} onClick={clearConversation}>
            {askLabels.clear}
          </button>
        )
      }
    >
      <div className="narrow stack">
        {turns.length === 0 && (
          <EmptyState title={askLabels.intro}>
            <p>{askLabels.introHint}</p>
            <div className="row">
              {askLabels.examples.map((example) => (
                <button key={example} type="button" onClick={() => void askQuestion(path, example)}>
                  {example}
                </button>
              ))}
            </div>
          </EmptyState>
        )}
        <div className="stack" role="log">
          {turns.map((turn, index) => (
            <QuestionAndAnswer key={index} turn={turn} />
          ))}
        </div>
        <form className="composer card padded stack" onSubmit={onSubmit}>
          <textarea
            name="question"
            aria-label={askLabels.question}
            placeholder={askLabels.placeholder}
            rows={2}
            maxLength={MAX_QUESTION_LENGTH}
            autoFocus
            onKeyDown={submitOnEnter}
          />
          <div className="row space-between">
            <div className="row">
              <TabFilter name="mode" label={askLabels.depth} choices={MODES} />
              <label className="row muted">
                <input type="checkbox" checked={clusters !== ''} onChange={() => setClusters(clusters ? '' : 'all')} />
                {askLabels.everywhere}
              </label>
            </div>
            {isBusy ? (
              <button key="stop" type="button" onClick={stopAnswer}>
                {askLabels.stop}
              </button>
            ) : (
              <button type="submit" className="primary">
                {askLabels.send}
              </button>
            )}
          </div>
        </form>
      </div>
    </PageLayout>
  );
}
