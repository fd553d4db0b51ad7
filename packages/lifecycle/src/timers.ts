import { formatDuration, MINUTE_MS, text } from '@dod/runtime';
import { nextTimeInWeeklyPeriod } from '@dod/teams';
import { isAgentActive } from './agent-executor-state.ts';
import type { IncidentEditor } from './incident-editor.ts';
import { onAgentTimeout, stopAgent } from './rules/agent-executor.ts';
import { onUnsilenced, reopenIncident, requestRecheck, resolveOrRecheck } from './rules/alerts.ts';
import { onDiagnosisRevisionTimeout } from './rules/diagnosis-revisions.ts';
import { pageNextEscalationStep } from './rules/escalation.ts';
import { onSnoozeEnded } from './rules/manual-actions.ts';
import { onConsentWithheld, onRunEndedUnfixed } from './rules/plans.ts';
import { LIFECYCLE_LIMITS } from './time-limits.ts';
import { isFixRunningState } from './transitions.ts';

interface Timer {
  at: Date;
  fire(): void;
}

function timer(from: Date | null, ms: number, fire: () => void): Timer | undefined {
  return from ? { at: new Date(from.getTime() + ms), fire } : undefined;
}

/** The time limit of the state itself. It holds whether or not someone owns the incident. */
function stateTimer(editor: IncidentEditor): Timer | undefined {
  const { state, stateSince, clearBy } = editor.incident;
  const limit = editor.policy.timeouts.sop_execution;
  if (state === 'ANALYZING') {
    return timer(stateSince, LIFECYCLE_LIMITS.analysis, () =>
      editor.transition('analysis_failed', text('No diagnosis came within 30 seconds.', '诊断没有在 30 秒内完成。')),
    );
  }
  if (state === 'FAILED') {
    return timer(stateSince, 0, () => {
      editor.transition(
        'escalate',
        text('The diagnosis did not come in time, so a person has to look.', '诊断没有按时完成，需要人工查看。'),
      );
      editor.pageOrNotify();
    });
  }
  if (!isFixRunningState(state)) return undefined;
  // The executor reports an alert that did not clear. This timer is for the case that the executor is away.
  return timer(clearBy ?? stateSince, clearBy ? MINUTE_MS : limit, () => {
    const reason = clearBy
      ? text('The fix was applied, and nothing has shown that the alert cleared.', '修复已执行，但未能确认告警已消除。')
      : text(`The run did not finish within ${formatDuration(limit)}.`, `执行没有在 ${formatDuration(limit)} 内完成。`);
    onRunEndedUnfixed(editor, reason, true);
    stopAgent(editor, 'timeout', reason, false);
  });
}

/** The next step in getting a person's attention. Anything less than critical waits for working hours. */
function escalationTimer(editor: IncidentEditor): Timer | undefined {
  const { incident, policy, now } = editor;
  const { state, severity, toldAt } = incident;
  if (state !== 'WAITING_CONFIRM' && state !== 'DOD_NOTIFIED' && state !== 'EVENT_CREATED') return undefined;

  const step = (ms: number, fire: () => void): Timer => {
    const due = new Date(toldAt.getTime() + ms);
    if (severity === 'critical') return { at: due, fire };
    // Count from now, so that a deadline missed at the end of the working day does not fire at night.
    const at = nextTimeInWeeklyPeriod(policy.working_hours, policy.time_zone, due > now ? due : now);
    return { at, fire };
  };
  const remind = (): void => {
    editor.restartEscalation();
    editor.addHistory(
      'reminder',
      state === 'WAITING_CONFIRM'
        ? text('The plan is still waiting for approval.', '方案仍在等待批准。')
        : text('Nobody has taken this incident.', '仍然无人接手此事件。'),
    );
    editor.set({ reminded: true });
    editor.pageOrNotify();
  };

  const { dod_response: response, high_risk_confirm: confirm } = policy.timeouts;
  if (severity === 'info' || (incident.summary && severity !== 'critical') || incident.parentId !== null)
    return step(LIFECYCLE_LIMITS.reminder, remind);
  if (state === 'EVENT_CREATED')
    return step(severity === 'critical' ? LIFECYCLE_LIMITS.criticalReminder : LIFECYCLE_LIMITS.reminder, remind);
  if (state === 'DOD_NOTIFIED') {
    const wait = policy.escalation[incident.escalationStep]?.wait ?? response;
    const reason = text(
      `Nobody answered within ${formatDuration(wait)}.`,
      `${formatDuration(wait)} 内无人响应，已升级。`,
    );
    return step(wait, () => pageNextEscalationStep(editor, 'no_response', reason));
  }
  const half = confirm > 0 ? confirm / 2 : response;
  if (!incident.reminded) return step(half, remind);
  return step(half, () => {
    editor.withholdConsent();
    editor.transition('escalate', text('Nobody approved or rejected the plan.', '方案仍无人批准，需要人工处理。'));
    editor.pageOrNotify();
  });
}

/** A critical page is repeated until someone acknowledges it. A change of state restarts the wait. */
function repeatTimer(editor: IncidentEditor): Timer | undefined {
  const { severity, state, stateSince, parentId, pagedAt, toldAt } = editor.incident;
  if (severity !== 'critical' || parentId !== null) return undefined;
  // A running fix answers only the pages from before it.
  if (isFixRunningState(state) && !(pagedAt && pagedAt > stateSince)) return undefined;
  const from = pagedAt && toldAt > pagedAt ? toldAt : pagedAt;
  return timer(from, editor.policy.timeouts.page_repeat, () => editor.repeatPage());
}

/** The timer that ends the acknowledgement, snooze or silence which suppresses escalation. */
function suppressionTimer(editor: IncidentEditor): Timer | undefined {
  const { ackedBy, ackedUntil, snoozedUntil, silencedUntil } = editor.incident;
  const lapse = timer(ackedUntil, 0, () => {
    editor.set({ ackedBy: null, ackedUntil: null });
    editor.restartEscalation();
    editor.addHistory(
      'ack_expired',
      text(`It is still open 4 hours after ${ackedBy} acknowledged it.`, `${ackedBy} 认领已过 4 小时，事件仍未结束。`),
    );
    editor.pageOrNotify();
  });
  const wake = timer(snoozedUntil, 0, () => onSnoozeEnded(editor));
  if (wake && (!lapse || wake.at < lapse.at)) return wake;
  // Correlate reports the end of a silence itself; this is for the case that it does not.
  return lapse ?? timer(silencedUntil, MINUTE_MS, () => onUnsilenced(editor));
}

/** When the time to object ends, safety-audit is asked once. If it does not act within the grace, a person decides. */
function consentTimer(editor: IncidentEditor): Timer | undefined {
  const { consentAt, consentAsked } = editor.incident;
  const lapse = timer(consentAt, LIFECYCLE_LIMITS.consentGrace, () =>
    onConsentWithheld(editor, {
      reason: text(
        'The time to object ran out during an outage, so the plan waits for approval.',
        '异议期在服务中断期间结束，方案需要人工批准。',
      ),
    }),
  );
  if (consentAsked || (lapse && lapse.at <= editor.now)) return lapse;
  return timer(consentAt, 0, () => {
    editor.set({ consentAsked: true });
    editor.requests.add('consent');
  });
}

/** Timers for pending work, which is requested again until it is done. */
function workTimers(editor: IncidentEditor): (Timer | undefined)[] {
  const { incident } = editor;
  const { pending, askedAt, agent } = incident;
  // The agent's time limit does not interrupt a running step.
  const agentDue = isAgentActive(agent) && agent.status !== 'running' ? new Date(agent.until) : null;
  const needsDiagnosis =
    incident.outdated &&
    !incident.summary &&
    !incident.writeStarted &&
    !isFixRunningState(incident.state) &&
    incident.parentId === null &&
    (incident.planStatus === null || incident.planStatus === 'settled');
  return [
    pending
      ? timer(askedAt, LIFECYCLE_LIMITS.askAgain, () => {
          editor.set({ askedAt: editor.now });
          editor.requests.add(pending);
        })
      : timer(needsDiagnosis ? askedAt : null, LIFECYCLE_LIMITS.betweenDiagnoses, () => editor.request('diagnosis')),
    timer(incident.revisingUntil, 0, () => onDiagnosisRevisionTimeout(editor)),
    timer(agentDue, 0, () => onAgentTimeout(editor)),
    timer(incident.recheckAt, 0, () => requestRecheck(editor)),
    timer(incident.flapping ? incident.quietSince : null, LIFECYCLE_LIMITS.reopen, () => {
      editor.set({ flapping: false, refires: 0 });
      resolveOrRecheck(editor);
    }),
    consentTimer(editor),
  ];
}

function resolvedTimers(editor: IncidentEditor): (Timer | undefined)[] {
  const { stateSince, resolution, quietSince, silencedUntil, requestedBy } = editor.incident;
  const unexplained =
    resolution === 'verified' && quietSince === null && silencedUntil === null && requestedBy === null;
  return [
    timer(stateSince, LIFECYCLE_LIMITS.close, () =>
      editor.transition('close', text('No alert fired for 24 hours.', '24 小时内没有告警，事件已关闭。')),
    ),
    timer(unexplained ? stateSince : null, LIFECYCLE_LIMITS.settle, () =>
      reopenIncident(
        editor,
        text('Its alerts are still firing 20 minutes after the fix.', '修复 20 分钟后告警仍在触发，事件重新打开。'),
      ),
    ),
  ];
}

/** The incident's next timer. Timers are derived from its fields, so none can be forgotten or left behind. */
export function findNextIncidentTimer(editor: IncidentEditor): Timer | undefined {
  const { state } = editor.incident;
  if (state === 'CLOSED') return undefined;
  const hold = suppressionTimer(editor);
  const timers =
    state === 'RESOLVED'
      ? resolvedTimers(editor)
      : [
          stateTimer(editor),
          ...(hold ? [hold] : [escalationTimer(editor), repeatTimer(editor)]),
          ...workTimers(editor),
        ];
  return timers.reduce((first, one) => (one && (!first || one.at < first.at) ? one : first), undefined);
}
