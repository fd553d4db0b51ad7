import type { ReactNode } from 'react';
import type { RunDetail, RunReport } from '#wire';
import { Icon } from '../parts/icon.tsx';
import { Card } from '../parts/layout.tsx';
import { Badge, Status } from '../parts/status.tsx';
import { Pairs, useFirst } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { clock } from '../words/format.ts';
import { runs } from '../words/runs.ts';

const HOST_TONES = { PENDING: 'quiet', RUNNING: 'accent', SUCCESS: 'good', FAILED: 'bad', SKIPPED: 'quiet' } as const;
const PHASE_TONES: Record<string, string> = { applied: 'good', failed: 'bad' };

function Outcome({ of }: { of: RunReport['global'] }): ReactNode {
  const { completedSteps, failedStage, failureReason, rawOutput, rollbackStatus, rollbackError, warnings } = of;
  return (
    <>
      <ul className="row">
        {completedSteps.map((step, index) => (
          <li key={index} className="done">
            <Icon name="check" />
            {step}
          </li>
        ))}
      </ul>
      {failureReason && <p className="notice bad">{[failedStage, failureReason].filter(Boolean).join(': ')}</p>}
      {rawOutput && (
        <details>
          <summary>{runs.output}</summary>
          <pre>{rawOutput}</pre>
        </details>
      )}
      {rollbackStatus !== 'ROLLBACK_NOT_RUN' && (
        <p>
          <Badge tone={rollbackStatus.endsWith('FAILED') ? 'bad' : 'warn'}>{runs.rollback[rollbackStatus]}</Badge>{' '}
          {rollbackError}
        </p>
      )}
      {warnings.length > 0 && <p className="notice warn">{warnings.join('\n')}</p>}
    </>
  );
}

/** Of a procedure: its global steps, and then each host. */
export function Progress({ report: { global, hosts } }: { report: RunReport }): ReactNode {
  const finished = hosts.filter(({ status }) => status === 'SUCCESS' || status === 'FAILED').length;
  const [shown, more] = useFirst(hosts, 100);
  return (
    <>
      <Card title={runs.steps}>
        {global.completedSteps.length === 0 && !global.failureReason && <p className="faint">{runs.noSteps}</p>}
        <Outcome of={global} />
      </Card>
      {hosts.length > 0 && (
        <Card title={runs.hosts} aside={<span className="faint">{runs.progress(finished, hosts.length)}</span>} flush>
          <progress aria-label={runs.hosts} value={finished} max={hosts.length} />
          <ul className="list">
            {shown.map((host) => (
              <li key={host.ip} className="stack tight">
                <div className="row apart">
                  <strong>{host.ip}</strong>
                  <Status tone={HOST_TONES[host.status]}>{runs.host[host.status]}</Status>
                </div>
                <Outcome of={host} />
              </li>
            ))}
          </ul>
          {more}
        </Card>
      )}
    </>
  );
}

/** Of a plan: an entry before and after each write. */
export function Journal({ journal }: Pick<RunDetail, 'journal'>): ReactNode {
  return (
    <Card title={runs.steps}>
      {journal.length === 0 && <p className="faint">{runs.noSteps}</p>}
      <ol className="timeline">
        {journal.map(({ step, followUp, phase, at, details }, index) => (
          <li key={index} className={PHASE_TONES[phase] ?? 'quiet'}>
            <span className="when faint">
              <Time time={at} as={clock} />
            </span>
            <strong>{runs.step(step + 1)}</strong> {followUp} {runs.phase[phase] ?? phase}
            <Pairs of={details} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
