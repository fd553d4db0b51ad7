import type { ReactNode } from 'react';
import type { Run } from '#api-types';
import { callApi } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import type { FormValues } from '../components/form.tsx';
import { Card } from '../components/layout.tsx';
import { runLabels } from '../messages/index.ts';
import { AutomationPauseBanner } from '../shell/automation-pause.tsx';

export function RunConfirmationCard({
  runId,
  question,
}: {
  runId: string;
  question: NonNullable<Run['question']>;
}): ReactNode {
  const { id: questionId, text, choices, stopFirst } = question;
  const mayAnswer = useHasRole('operator');
  const asksToStop = (choice: string): boolean => choice === 'rollback' && stopFirst !== undefined;
  const answer = (choice: string) => (fields: FormValues) =>
    callApi('POST', `/runs/${runId}/confirm`, {
      questionId,
      choice,
      stopFirst: asksToStop(choice) ? 'stopFirst' in fields : undefined,
    });
  return (
    <Card title={runLabels.question}>
      <pre>{text}</pre>
      {mayAnswer && (
        <div className="row">
          {choices.map((choice, index) => (
            <ActionButton key={choice} label={runLabels.choice[choice]} primary={index === 0} action={answer(choice)}>
              <AutomationPauseBanner />
              <pre>{text}</pre>
              {asksToStop(choice) && (
                <label className="row">
                  <input type="checkbox" name="stopFirst" defaultChecked={stopFirst} />
                  {runLabels.stopFirst}
                </label>
              )}
            </ActionButton>
          ))}
        </div>
      )}
    </Card>
  );
}
