import { type KeyboardEvent, type ReactNode, useEffect } from 'react';
import { TabFilter, useFilter } from '../parts/filters.tsx';
import { submitted } from '../parts/form.tsx';
import { Empty, Page } from '../parts/layout.tsx';
import { ask } from '../words/ask.ts';
import { shell } from '../words/shell.ts';
import { forget, isAnswering, LONGEST_QUESTION, pose, stop, useTurns } from './conversation.ts';
import { Exchange } from './exchange.tsx';

const MODES = { '': ask.modes.ask, query: ask.modes.query };

/** While an input method is composing, Enter picks a word. */
function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function AskPage(): ReactNode {
  const turns = useTurns();
  const isBusy = turns.some(isAnswering);
  const [mode] = useFilter('mode');
  const [clusters, setClusters] = useFilter('clusters');
  const path = `${clusters ? '/federation' : ''}/${mode === 'query' ? 'query' : 'ask'}`;
  useEffect(() => {
    [...document.querySelectorAll('.question')].at(-1)?.scrollIntoView();
  }, [turns.length, isBusy]);

  const onSubmit = submitted(({ question }, form) => {
    if (!question || isBusy) return;
    void pose(path, question);
    (form.elements.namedItem('question') as HTMLTextAreaElement).value = '';
  });

  return (
    <Page
      title={shell.pages.ask}
      aside={
        turns.length > 0 && (
          <button type="button" disabled={isBusy} onClick={forget}>
            {ask.clear}
          </button>
        )
      }
    >
      <div className="reading stack">
        {turns.length === 0 && (
          <Empty title={ask.intro}>
            <p>{ask.introHint}</p>
            <div className="row">
              {ask.examples.map((example) => (
                <button key={example} type="button" onClick={() => void pose(path, example)}>
                  {example}
                </button>
              ))}
            </div>
          </Empty>
        )}
        <div className="stack" role="log">
          {turns.map((turn, index) => (
            <Exchange key={index} turn={turn} />
          ))}
        </div>
        <form className="composer card padded stack" onSubmit={onSubmit}>
          <textarea
            name="question"
            aria-label={ask.question}
            placeholder={ask.placeholder}
            rows={2}
            maxLength={LONGEST_QUESTION}
            autoFocus
            onKeyDown={submitOnEnter}
          />
          <div className="row apart">
            <div className="row">
              <TabFilter name="mode" label={ask.depth} choices={MODES} />
              <label className="row faint">
                <input type="checkbox" checked={clusters !== ''} onChange={() => setClusters(clusters ? '' : 'all')} />
                {ask.everywhere}
              </label>
            </div>
            {isBusy ? (
              <button key="stop" type="button" onClick={stop}>
                {ask.stop}
              </button>
            ) : (
              <button type="submit" className="primary">
                {ask.send}
              </button>
            )}
          </div>
        </form>
      </div>
    </Page>
  );
}
