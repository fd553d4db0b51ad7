import type { ReactNode } from 'react';
import type { RunDetail, RunReport } from '#api-types';
import { Icon } from '../components/icon.tsx';
import { Card } from '../components/layout.tsx';
import { KeyValueList, useTruncatedList } from '../components/links-and-snippets.tsx';
import { Badge, StatusLabel } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { runLabels } from '../messages/index.ts';

const HOST_TONES = {
  PENDING: 'neutral',
  RUNNING: 'accent',
  SUCCESS: 'good',
  FAILED: 'bad',
  SKIPPED: 'neutral',
} as const;
const PHASE_TONES: Record<string, string> = { applied: 'good', failed: 'bad' };

function Outcome({ of, hasEnded }: { of: RunReport['global']; hasEnded: boolean }): ReactNode {
  const {
    completedSteps,
    currentStep,
    failedStage,
    failureReason,
    rawOutput,
    rollbackStatus,
    rollbackError,
    warnings,
  } = of;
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
      {currentStep && (
        <StatusLabel tone={hasEnded ? 'warn' : 'accent'}>
          {(hasEnded ? runLabels.interruptedStep : runLabels.currentStep)(currentStep)}
        </StatusLabel>
      )}
      {failureReason && <p className="notice bad">{[failedStage, failureReason].filter(Boolean).join(': ')}</p>}
      {rawOutput && (
        <details>
          <summary>{runLabels.output}</summary>
          <pre>{rawOutput}</pre>
        </details>
      )}
      {rollbackStatus !== 'ROLLBACK_NOT_RUN' && (
        <p>
          <Badge tone={rollbackStatus.endsWith('FAILED') ? 'bad' : 'warn'}>
            {hasEnded && rollbackStatus === 'PENDING_AGENT_CONFIRMATION'
              ? runLabels.unanswered
              : runLabels.rollback[rollbackStatus]}
          </Badge>{' '}
          {rollbackError}
        </p>
      )}
      {warnings.length > 0 && <p className="notice warn">{warnings.join('\n')}</p>}
    </>
  );
}

/** Shows a procedure's global steps, and then each host. */
export function ProcedureProgress({ report: { status: runStatus, global, hosts } }: { report: RunReport }): ReactNode {
  const hasEnded = runStatus !== 'running' && runStatus !== 'waiting';
  const finished = hosts.filter(({ status }) => status === 'SUCCESS' || status === 'FAILED').length;
  const [shown, more] = useTruncatedList(hosts, 100);
  return (
    <>
      <Card title={runLabels.steps}>
        {global.completedSteps.length === 0 && !global.failureReason && !global.currentStep && (
          <p className="muted">{runLabels.noSteps}</p>
        )}
        <Outcome of={global} hasEnded={hasEnded} />
      </Card>
      {hosts.length > 0 && (
        <Card
          title={runLabels.hosts}
          aside={<span className="muted">{runLabels.progress(finished, hosts.length)}</span>}
          flush
        >
          <progress aria-label={runLabels.hosts} value={finished} max={hosts.length} />
          <ul className="list">
            {shown.map((host) => (
              <li key={host.ip} className="stack tight">
                <div className="row space-between">
                  <strong>{host.ip}</strong>
                  {hasEnded && (host.status === 'RUNNING' || host.status === 'PENDING') ? (
                    <StatusLabel tone="warn">{runLabels.unfinished}</StatusLabel>
                  ) : (
                    <StatusLabel tone={HOST_TONES[host.status]}>{runLabels.host[host.status]}</StatusLabel>
                  )}
                </div>
                <Outcome of={host} hasEnded={hasEnded} />
              </li>
            ))}
          </ul>
          {more}
        </Card>
      )}
    </>
  );
}

/** Shows a plan's journal, which has an entry before and after each write. */
export function PlanJournal({ journal }: Pick<RunDetail, 'journal'>): ReactNode {
  return (
    <Card title={runLabels.steps}>
      {journal.length === 0 && <p className="muted">{runLabels.noSteps}</p>}
      <ol className="timeline">
        {journal.map(({ step, followUp, phase, at, details }, index) => (
          <li key={index} className={PHASE_TONES[phase] ?? 'neutral'}>
            <span className="timestamp muted">
              <FormattedTime time={at} as={formatTimestamp} />
            </span>
            <strong>{runLabels.step(step + 1)}</strong> {followUp} {runLabels.phase[phase] ?? phase}
            <KeyValueList of={details} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
