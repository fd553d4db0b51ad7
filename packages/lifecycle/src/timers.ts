import { formatDuration, MINUTE, text } from '@dod/runtime';
import { nextWithin } from '@dod/teams';
import { isAtWork } from './agent.ts';
import type { Draft } from './draft.ts';
import { LIMITS } from './limits.ts';
import { agentOverdue, stopAgent } from './rules/agent.ts';
import { recheck, reopen, unsilenced, windDown } from './rules/alerts.ts';
import { snoozeEnded } from './rules/people.ts';
import { consentWithheld, runStopped } from './rules/plans.ts';
import { revisionOverdue } from './rules/revisions.ts';
import { isRunning } from './transitions.ts';

interface Timer {
  at: Date;
  fire(): void;
}

function timer(from: Date | null, ms: number, fire: () => void): Timer | undefined {
  return from ? { at: new Date(from.getTime() + ms), fire } : undefined;
}

/** The time limit of the state itself. It holds whether or not someone owns the incident. */
function stateTimer(draft: Draft): Timer | undefined {
  const { state, stateSince } = draft.incident;
  const limit = draft.policy.timeouts.sop_execution;
  if (state === 'ANALYZING') {
    return timer(stateSince, LIMITS.analysis, () =>
      draft.move('analysis_failed', text('No diagnosis came within 30 seconds.', '诊断没有在 30 秒内完成。')),
    );
  }
  if (state === 'FAILED') {
    return timer(stateSince, 0, () => {
      draft.move(
        'escalate',
        text('The diagnosis did not come in time, so a person has to look.', '诊断没有按时完成，需要人工查看。'),
      );
      draft.alarm();
    });
  }
  if (!isRunning(state)) return undefined;
  return timer(stateSince, limit, () => {
    const reason = text(
      `The run did not finish within ${formatDuration(limit)}.`,
      `执行没有在 ${formatDuration(limit)} 内完成。`,
    );
    runStopped(draft, reason, true);
    stopAgent(draft, 'timeout', reason, false);
  });
}

/** The next step in getting a person's attention. Anything less than critical waits for working hours. */
function escalationTimer(draft: Draft): Timer | undefined {
  const { incident, policy, now } = draft;
  const { state, severity, toldAt } = incident;
  if (state !== 'WAITING_CONFIRM' && state !== 'DOD_NOTIFIED' && state !== 'EVENT_CREATED') return undefined;

  const step = (ms: number, fire: () => void): Timer => {
    const due = new Date(toldAt.getTime() + ms);
    if (severity === 'critical') return { at: due, fire };
    // From now, so that a deadline which was missed at dusk does not fire in the night.
    const at = nextWithin(policy.working_hours, policy.time_zone, due > now ? due : now);
    return { at, fire };
  };
  const remind = (): void => {
    draft.restartEscalation();
    draft.note(
      'reminder',
      state === 'WAITING_CONFIRM'
        ? text('The plan is still waiting for approval.', '方案仍在等待批准。')
        : text('Nobody has taken this incident.', '仍然无人接手此事件。'),
    );
    draft.set({ reminded: true });
    draft.alarm();
  };

  const { dod_response: response, high_risk_confirm: confirm } = policy.timeouts;
  if (severity === 'info' || incident.summary || incident.parentId !== null) return step(LIMITS.reminder, remind);
  if (state === 'EVENT_CREATED')
    return step(severity === 'critical' ? LIMITS.criticalReminder : LIMITS.reminder, remind);
  if (state === 'DOD_NOTIFIED') {
    return step(response, () => {
      draft.move(
        'no_response',
        text(
          `Nobody answered within ${formatDuration(response)}.`,
          `${formatDuration(response)} 内无人响应，已升级给负责人。`,
        ),
      );
      draft.page();
    });
  }
  const half = confirm > 0 ? confirm / 2 : response;
  if (!incident.reminded) return step(half, remind);
  return step(half, () => {
    draft.withholdConsent();
    draft.move('escalate', text('Nobody approved or rejected the plan.', '方案仍无人批准，需要人工处理。'));
    draft.alarm();
  });
}

/** A critical page is repeated until someone has the incident in hand. A change of state starts the wait again. */
function repeatTimer(draft: Draft): Timer | undefined {
  const { severity, state, parentId, pagedAt, toldAt } = draft.incident;
  if (severity !== 'critical' || parentId !== null || isRunning(state)) return undefined;
  const from = pagedAt && toldAt > pagedAt ? toldAt : pagedAt;
  return timer(from, draft.policy.timeouts.page_repeat, () => draft.repeatPage());
}

/** Who or what holds escalation back, and until when. */
function holdTimer(draft: Draft): Timer | undefined {
  const { ackedBy, ackedUntil, snoozedUntil, silencedUntil } = draft.incident;
  const lapse = timer(ackedUntil, 0, () => {
    draft.set({ ackedBy: null, ackedUntil: null });
    draft.restartEscalation();
    draft.note(
      'ack_expired',
      text(`It is still open 4 hours after ${ackedBy} acknowledged it.`, `${ackedBy} 认领已过 4 小时，事件仍未结束。`),
    );
    draft.alarm();
  });
  const wake = timer(snoozedUntil, 0, () => snoozeEnded(draft));
  if (wake && (!lapse || wake.at < lapse.at)) return wake;
  // Correlate reports the end of a silence itself; this is for the case that it does not.
  return lapse ?? timer(silencedUntil, MINUTE, () => unsilenced(draft));
}

/** When the time to object ends, safety-audit is asked once. If it does not act within the grace, a person decides. */
function consentTimer(draft: Draft): Timer | undefined {
  const { consentAt, consentAsked } = draft.incident;
  const lapse = timer(consentAt, LIMITS.consentGrace, () =>
    consentWithheld(draft, {
      reason: text(
        'The time to object ran out during an outage, so the plan waits for approval.',
        '异议期在服务中断期间结束，方案需要人工批准。',
      ),
    }),
  );
  if (consentAsked || (lapse && lapse.at <= draft.now)) return lapse;
  return timer(consentAt, 0, () => {
    draft.set({ consentAsked: true });
    draft.requests.add('consent');
  });
}

/** Work that is owed, and is asked for again until it is done. */
function workTimers(draft: Draft): (Timer | undefined)[] {
  const { incident } = draft;
  const { pending, askedAt, agent } = incident;
  // A step that is running is seen to its end.
  const agentDue = isAtWork(agent) && agent.status !== 'running' ? new Date(agent.until) : null;
  const needsDiagnosis =
    incident.outdated &&
    !incident.summary &&
    !incident.writeStarted &&
    !isRunning(incident.state) &&
    incident.parentId === null &&
    (incident.planStatus === null || incident.planStatus === 'settled');
  return [
    pending
      ? timer(askedAt, LIMITS.askAgain, () => {
          draft.set({ askedAt: draft.now });
          draft.requests.add(pending);
        })
      : timer(needsDiagnosis ? askedAt : null, LIMITS.betweenDiagnoses, () => draft.ask('diagnosis')),
    timer(incident.revisingUntil, 0, () => revisionOverdue(draft)),
    timer(agentDue, 0, () => agentOverdue(draft)),
    timer(incident.recheckAt, 0, () => recheck(draft)),
    timer(incident.flapping ? incident.quietSince : null, LIMITS.reopen, () => {
      draft.set({ flapping: false, refires: 0 });
      windDown(draft);
    }),
    consentTimer(draft),
  ];
}

function resolvedTimers(draft: Draft): (Timer | undefined)[] {
  const { stateSince, resolution, quietSince, silencedUntil, requestedBy } = draft.incident;
  const unexplained =
    resolution === 'verified' && quietSince === null && silencedUntil === null && requestedBy === null;
  return [
    timer(stateSince, LIMITS.close, () =>
      draft.move('close', text('No alert fired for 24 hours.', '24 小时内没有告警，事件已关闭。')),
    ),
    timer(unexplained ? stateSince : null, LIMITS.settle, () =>
      reopen(
        draft,
        text('Its alerts are still firing 20 minutes after the fix.', '修复 20 分钟后告警仍在触发，事件重新打开。'),
      ),
    ),
  ];
}

/** The incident's next timer. Timers are derived from its fields, so none can be forgotten or left behind. */
export function nextTimer(draft: Draft): Timer | undefined {
  const { state } = draft.incident;
  if (state === 'CLOSED') return undefined;
  const hold = holdTimer(draft);
  const timers =
    state === 'RESOLVED'
      ? resolvedTimers(draft)
      : [stateTimer(draft), ...(hold ? [hold] : [escalationTimer(draft), repeatTimer(draft)]), ...workTimers(draft)];
  return timers.reduce((first, one) => (one && (!first || one.at < first.at) ? one : first), undefined);
}
