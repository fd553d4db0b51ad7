import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { TextAreaField } from '../components/form.tsx';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status.tsx';
import { incidentText, silenceText } from '../messages/index.ts';

const TONES = { helpful: 'good', not_helpful: 'warn', incorrect: 'bad' } as const;

export function FeedbackCard({ incident: { id, feedback } }: { incident: IncidentDetail }): ReactNode {
  const mayGive = useHasRole('operator');
  if (!mayGive && feedback.length === 0) return null;
  const give = (verdict: keyof typeof TONES): FormSubmitter =>
    createPostSubmitter(`/incidents/${id}/feedback`, { verdict });
  return (
    <Card title={incidentText.feedback}>
      {mayGive && (
        <div className="row">
          <ActionButton label={incidentText.verdict.helpful} action={give('helpful')} />
          <ActionButton label={incidentText.verdict.not_helpful} action={give('not_helpful')}>
            <TextAreaField label={silenceText.comment} name="comment" />
          </ActionButton>
          <ActionButton label={incidentText.verdict.incorrect} action={give('incorrect')}>
            <TextAreaField label={incidentText.actualRootCause} name="actualRootCause" />
            <TextAreaField label={incidentText.actualResolution} name="actualResolution" />
          </ActionButton>
        </div>
      )}
      {feedback.map(({ author, verdict, actualRootCause, actualResolution, comment }, index) => (
        <div key={index}>
          {verdict && <Badge tone={TONES[verdict]}>{incidentText.verdict[verdict]}</Badge>}{' '}
          <span className="muted">{author}</span>
          <p className="prose">{[actualRootCause, actualResolution, comment].filter(Boolean).join('\n')}</p>
        </div>
      ))}
    </Card>
  );
}
