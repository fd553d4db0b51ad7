import type { ReactNode } from 'react';
import type { Run } from '#wire';
import { call } from '../api/client.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import type { Fields } from '../parts/form.tsx';
import { Card } from '../parts/layout.tsx';
import { runs } from '../words/runs.ts';

export function Question({ runId, question }: { runId: string; question: NonNullable<Run['question']> }): ReactNode {
  const { id: questionId, text, choices, stopFirst } = question;
  const mayAnswer = useRole('operator');
  const asksToStop = (choice: string): boolean => choice === 'rollback' && stopFirst !== undefined;
  const answer = (choice: string) => (fields: Fields) =>
    call('POST', `/runs/${runId}/confirm`, {
      questionId,
      choice,
      stopFirst: asksToStop(choice) ? 'stopFirst' in fields : undefined,
    });
  return (
    <Card title={runs.question}>
      <pre>{text}</pre>
      {mayAnswer && (
        <div className="row">
          {choices.map((choice, index) => (
            <Deed key={choice} label={runs.choice[choice]} primary={index === 0} act={answer(choice)}>
              <pre>{text}</pre>
              {asksToStop(choice) && (
                <label className="row">
                  <input type="checkbox" name="stopFirst" defaultChecked={stopFirst} />
                  {runs.stopFirst}
                </label>
              )}
            </Deed>
          ))}
        </div>
      )}
    </Card>
  );
}
