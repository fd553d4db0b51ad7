import type { ReactNode } from 'react';
import type { IncidentDetail } from '#api-types';
import { createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { TextAreaField } from '../components/form.tsx';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { incidentPageLabels, silenceLabels } from '../messages/index.ts';

const TONES = { helpful: 'good', not_helpful: 'warn', incorrect: 'bad' } as const;

export function FeedbackCard({ incident: { id, feedback } }: { incident: IncidentDetail }): ReactNode {
  const mayGive = useHasRole('operator');
  if (!mayGive && feedback.length === 0) return null;
  const give = (verdict: keyof typeof TONES): FormSubmitter =>
    createPostSubmitter(`/incidents/${id}/feedback`, { verdict });
  return (
    <Card title={incidentPageLabels.feedback}>
      {mayGive && (
        <div className="row">
          <ActionButton label={incidentPageLabels.verdict.helpful} action={give('helpful')} />
          <ActionButton label={incidentPageLabels.verdict.not_helpful} action={give('not_helpful')}>
            <TextAreaField label={silenceLabels.comment} name="comment" />
          </ActionButton>
          <ActionButton label={incidentPageLabels.verdict.incorrect} action={give('incorrect')}>
            <TextAreaField label={incidentPageLabels.actualRootCause} name="actualRootCause" />
            <TextAreaField label={incidentPageLabels.actualResolution} name="actualResolution" />
          </ActionButton>
        </div>
      )}
      {feedback.map(({ author, verdict, actualRootCause, actualResolution, comment }, index) => (
        <div key={index}>
          {verdict && <Badge tone={TONES[verdict]}>{incidentPageLabels.verdict[verdict]}</Badge>}{' '}
          <span className="muted">{author}</span>
          <p className="prose">{[actualRootCause, actualResolution, comment].filter(Boolean).join('\n')}</p>
        </div>
      ))}
    </Card>
  );
}
