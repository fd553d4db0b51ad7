// What an incident does when its alerts fire, end or are silenced.

import { outranks, type Severity } from '@dod/alerts';
import { type Text, text } from '@dod/runtime';
import type { Draft } from '../draft.ts';
import { LIMITS } from '../limits.ts';
import type { SignalOf } from '../signals.ts';
import { isOpen, isRunning } from '../transitions.ts';

/** Enters ANALYZING. A critical incident goes straight on to a page, and its diagnosis follows. */
export function begin(draft: Draft, trigger: 'analyze' | 'reopen', reason: Text): void {
  const { summary, severity } = draft.incident;
  draft.move(trigger, reason);
  if (!summary) draft.ask('diagnosis');
  if (summary || severity === 'critical') draft.move('escalate', reason);
  draft.alarm();
}

export function reopen(draft: Draft, reason: Text): void {
  draft.set({
    resolution: null,
    endedAt: null,
    fault: null,
    byModel: false,
    parentId: null,
    planId: null,
    planStatus: null,
    writeStarted: false,
    agent: null,
  });
  draft.set({ ackedBy: null, ackedUntil: null, assignee: null, snoozedUntil: null, silencedUntil: null });
  begin(draft, 'reopen', reason);
}

/** Raises the urgency, which ends an acknowledgement, a snooze and a link: none was made with this in view. */
export function raise(draft: Draft, { severity, reason }: { severity: Severity; reason: Text }): void {
  const { incident } = draft;
  if (incident.summary || !isOpen(incident.state) || !outranks(severity, incident.severity)) return;
  draft.set({ severity, ackedBy: null, ackedUntil: null, snoozedUntil: null, parentId: null });
  draft.restartEscalation();
  if (severity === 'critical' && draft.can('escalate')) draft.move('escalate', reason);
  else draft.note('severity_raised', reason);
  draft.alarm();
}

export function fired(draft: Draft, signal: SignalOf<'fired'>): void {
  const { incident } = draft;
  if (incident.state === 'CLOSED') return;
  const refired = incident.quietSince !== null && !incident.summary;
  draft.set({ quietSince: null, expired: false, recheckAt: null, signalLost: false, requestedBy: null });
  if (refired) draft.set({ refires: incident.refires + 1 });

  if (incident.state === 'RESOLVED') {
    draft.set({ severity: signal.severity });
    reopen(draft, signal.reason);
  } else {
    raise(draft, signal);
    draft.set({ outdated: true });
  }
  if (refired && !incident.flapping && incident.refires >= LIMITS.flaps) {
    draft.set({ flapping: true });
    draft.note(
      'flapping',
      text(
        `Its alerts came back ${incident.refires} times. It stays open until they have been quiet for 30 minutes.`,
        `告警反复出现了 ${incident.refires} 次。连续 30 分钟没有告警后，事件才会结束。`,
      ),
    );
    draft.tell();
  }
}

/** An alert is firing that is no news: it is silenced, or it trails the resolution. */
export function straggler(draft: Draft): void {
  draft.set({ quietSince: null, recheckAt: null, signalLost: false, requestedBy: null });
}

export function quiet(draft: Draft, { expired }: SignalOf<'quiet'>): void {
  const { incident } = draft;
  if (incident.quietSince !== null) return;
  draft.set({ quietSince: draft.now, expired, silencedUntil: null });
  if (!isOpen(incident.state)) return;
  draft.withholdConsent();
  if (!incident.flapping) windDown(draft);
}

/** Every alert has ended. A dead Prometheus also ends every alert, so a diagnosed fault must be seen to be gone. */
export function windDown(draft: Draft): void {
  const { fault, writeStarted, state } = draft.incident;
  if (writeStarted && isRunning(state)) return;
  if (fault === null && !writeStarted) recover(draft);
  else recheck(draft);
}

export function recheck(draft: Draft): void {
  draft.set({ recheckAt: draft.after(LIMITS.recheck) });
  draft.requests.add('recheck');
}

function recover(draft: Draft): void {
  if (draft.incident.expired)
    draft.finish(
      'recovered',
      'expired',
      text('Its alerts expired: nothing was heard of them for 24 hours.', '告警已过期：24 小时没有收到它们的消息。'),
    );
  else draft.finish('recovered', 'recovered', text('Every alert has resolved.', '所有告警均已结束。'));
}

export function rechecked(draft: Draft, { fault }: SignalOf<'rechecked'>): void {
  const { incident } = draft;
  if (incident.recheckAt === null) return;
  if (fault === 'gone') {
    if (incident.writeStarted)
      draft.finish(
        'verified',
        'verified',
        text(
          'Every alert has resolved, and the cluster shows that the fault is gone.',
          '所有告警均已结束，已验证故障消除。',
        ),
      );
    else recover(draft);
  } else if (!incident.signalLost) {
    draft.set({ signalLost: true });
    const finding =
      fault === 'remains'
        ? text('the fault is still there', '故障仍然存在')
        : text('the cluster cannot be read to see that the fault is gone', '无法读取集群，未能确认故障已消除');
    draft.note(
      'signal_lost',
      text(
        `Signal lost: every alert has ended, but ${finding.en}. Check that Prometheus is running.`,
        `信号丢失：告警均已结束，但${finding['zh-CN']}。请检查 Prometheus 是否在运行。`,
      ),
    );
    draft.tell();
  }
}

export function silenced(draft: Draft, { until }: SignalOf<'silenced'>): void {
  // A resolved incident takes note too, so that silenced alerts do not reopen it.
  if (isOpen(draft.incident.state) && draft.incident.silencedUntil === null) {
    draft.note('silenced', text('Every firing alert is silenced.', '所有触发中的告警均已静默。'));
    draft.tell();
  }
  draft.set({ silencedUntil: until });
  draft.withholdConsent();
}

export function unsilenced(draft: Draft): void {
  if (draft.incident.silencedUntil === null) return;
  draft.set({ silencedUntil: null, outdated: true });
  if (!isOpen(draft.incident.state)) return;
  draft.restartEscalation();
  draft.note('unsilenced', text('An alert is firing that no silence covers.', '有告警正在触发，且未被静默。'));
  draft.alarm();
}
