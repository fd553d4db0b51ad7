import type { ReactNode } from 'react';
import type { IncidentDetail } from '#wire';
import { call } from '../api/client.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { type Fields, TextField } from '../parts/form.tsx';
import { Card } from '../parts/layout.tsx';
import { Badge } from '../parts/status.tsx';
import { incident as words } from '../words/incident.ts';
import { silences } from '../words/silences.ts';

const TONES = { helpful: 'good', not_helpful: 'warn', incorrect: 'bad' } as const;

export function Feedback({ incident: { id, feedback } }: { incident: IncidentDetail }): ReactNode {
  const mayGive = useRole('operator');
  if (!mayGive && feedback.length === 0) return null;
  const give = (verdict: keyof typeof TONES) => (fields: Fields) =>
    call('POST', `/incidents/${id}/feedback`, { ...fields, verdict });
  return (
    <Card title={words.feedback}>
      {mayGive && (
        <div className="row">
          <Deed label={words.verdict.helpful} act={give('helpful')} />
          <Deed label={words.verdict.not_helpful} act={give('not_helpful')}>
            <TextField label={silences.comment} name="comment" />
          </Deed>
          <Deed label={words.verdict.incorrect} act={give('incorrect')}>
            <TextField label={words.actualRootCause} name="actualRootCause" />
            <TextField label={words.actualResolution} name="actualResolution" />
          </Deed>
        </div>
      )}
      {feedback.map(({ author, verdict, actualRootCause, actualResolution, comment }, index) => (
        <div key={index}>
          {verdict && <Badge tone={TONES[verdict]}>{words.verdict[verdict]}</Badge>}{' '}
          <span className="faint">{author}</span>
          <p className="prose">{[actualRootCause, actualResolution, comment].filter(Boolean).join('\n')}</p>
        </div>
      ))}
    </Card>
  );
}
