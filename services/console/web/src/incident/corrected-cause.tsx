import type { ReactNode } from 'react';
import type { Finding, IncidentDetail } from '#api-types';
import { RelativeTime } from '../components/time.tsx';
import { incidentRecordLabels } from '../messages/index.ts';

interface Props {
  correction: NonNullable<IncidentDetail['correction']>;
  finding: Finding | undefined;
}

/** What a person said the cause was. The finding that it replaces is only quoted. */
export function CorrectedCause({ correction, finding }: Props): ReactNode {
  const { author, createdAt, actualRootCause, actualResolution, incorrect } = correction;
  return (
    <div className="stack tight">
      <p className="lead prose">{actualRootCause ?? incidentRecordLabels.causeNotGiven(author)}</p>
      {actualResolution && <p className="prose">{incidentRecordLabels.fixedBy(actualResolution)}</p>}
      <p className="muted">
        {incidentRecordLabels.statedBy(author)} · <RelativeTime time={createdAt} />
      </p>
      {finding && (
        <details>
          <summary>{incorrect ? incidentRecordLabels.ruledIncorrect : incidentRecordLabels.diagnosed}</summary>
          <p>{finding.rootCause}</p>
          {finding.evidence.map(({ quote }, index) => (
            <pre key={index}>{quote}</pre>
          ))}
        </details>
      )}
    </div>
  );
}
