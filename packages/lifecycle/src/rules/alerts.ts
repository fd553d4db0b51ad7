// What an incident does when its alerts fire, end or are silenced.

import { isMoreSevere, type Severity } from '@dod/alerts';
import { formatDuration, joinSentences, type Text, text } from '@dod/runtime';
import { hasWaitingPlan, toActorEmail } from '../incident.ts';
import type { IncidentEditor } from '../incident-editor.ts';
import type { IncidentSignalOfType } from '../incident-signals.ts';
import { LIFECYCLE_LIMITS } from '../time-limits.ts';
import { isFixRunningState, isOpenState } from '../transitions.ts';

/** Enters ANALYZING. A critical incident goes straight on to a page, and its diagnosis follows. */
export function startAnalysis(editor: IncidentEditor, trigger: 'analyze' | 'reopen', reason: Text): void {
  const { summary, severity } = editor.incident;
  editor.transition(trigger, reason);
  if (!summary) editor.request('diagnosis');
  if (summary || severity === 'critical') editor.transition('escalate', reason);
  editor.pageOrNotify();
}

export function reopenIncident(editor: IncidentEditor, reason: Text): void {
  editor.set({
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
  editor.set({ ackedBy: null, ackedUntil: null, assignee: null, snoozedUntil: null, silencedUntil: null });
  startAnalysis(editor, 'reopen', reason);
}

/** A waiting plan was scored at a lower severity, so it no longer runs by itself, and is scored again. */
function requestRescore(editor: IncidentEditor): void {
  if (!hasWaitingPlan(editor.incident)) return;
  editor.withholdConsent();
  editor.request('decision');
}

/**
 * Raises the severity. That ends any acknowledgement, snooze or link, since they were made at the lower one. An
 * acknowledgement stays if it was made before the same alert last ended, or a flapping alert would page at each return.
 */
export function raiseSeverity(
  editor: IncidentEditor,
  { severity, reason, lastEndedAt }: { severity: Severity; reason: Text; lastEndedAt?: Date | undefined },
): void {
  const { incident } = editor;
  if (!isOpenState(incident.state) || !isMoreSevere(severity, incident.severity)) return;
  const ackedAt = (incident.ackedUntil?.getTime() ?? Infinity) - LIFECYCLE_LIMITS.acknowledgement;
  if (!lastEndedAt || ackedAt > lastEndedAt.getTime()) editor.set({ ackedBy: null, ackedUntil: null });
  editor.set({ severity, snoozedUntil: null, parentId: null });
  editor.restartEscalation();
  requestRescore(editor);
  if (severity === 'critical' && editor.canTransition('escalate')) editor.transition('escalate', reason);
  else editor.addHistory('severity_raised', reason);
  editor.pageOrNotify();
}

/** The alerts that gave the incident its severity have ended or are silenced, and a lesser one still fires. */
export function lowerSeverity(editor: IncidentEditor, { severity, reason }: IncidentSignalOfType<'lowered'>): void {
  const { state, severity: before } = editor.incident;
  if (!isOpenState(state) || !isMoreSevere(before, severity)) return;
  const ended = text(`Its ${before} alerts have ended or are silenced.`, `${before} 级别的告警均已结束或已静默。`);
  editor.addHistory('severity_lowered', joinSentences(ended, reason));
  editor.notify();
  editor.set({ severity });
}

/** An acknowledgement, a snooze or a fix covers the alerts that were there. For another, the owner is paged until they answer. */
function pageOwner(editor: IncidentEditor, reason: Text): void {
  editor.set({ ackedBy: null, ackedUntil: null, snoozedUntil: null, parentId: null });
  editor.restartEscalation();
  editor.addHistory('alert_joined', joinSentences(text('Another alert has joined.', '有新的告警加入。'), reason));
  editor.page();
}

export function onAlertFired(editor: IncidentEditor, signal: IncidentSignalOfType<'fired'>): void {
  const { incident } = editor;
  if (incident.state === 'CLOSED') return;
  const refired = incident.quietSince !== null && !incident.summary;
  editor.set({ quietSince: null, expired: false, recheckAt: null, signalLost: false, requestedBy: null });
  if (refired) editor.set({ refires: incident.refires + 1 });

  if (incident.state === 'RESOLVED') {
    editor.set({ severity: signal.severity });
    reopenIncident(editor, signal.reason);
  } else {
    if (signal.isUnseen) editor.set({ assignee: toActorEmail(incident.ackedBy) ?? incident.assignee });
    if (signal.isUnseen && incident.severity === 'critical') pageOwner(editor, signal.reason);
    else raiseSeverity(editor, signal);
    editor.set({ outdated: true });
  }
  if (refired && !incident.flapping && incident.refires >= LIFECYCLE_LIMITS.flaps) {
    editor.set({ flapping: true });
    editor.addHistory(
      'flapping',
      text(
        `Its alerts came back ${incident.refires} times. It stays open until they have been quiet for 30 minutes.`,
        `告警反复出现了 ${incident.refires} 次。连续 30 分钟没有告警后，事件才会结束。`,
      ),
    );
    editor.notify();
  }
}

/** Handles a firing alert that needs no notification: it is silenced, or left over from before the resolution. */
export function onSilencedOrLeftoverAlert(editor: IncidentEditor): void {
  editor.set({ quietSince: null, recheckAt: null, signalLost: false, requestedBy: null });
}

export function onAlertsEnded(editor: IncidentEditor, { expired }: IncidentSignalOfType<'quiet'>): void {
  const { incident } = editor;
  if (incident.quietSince !== null) return;
  editor.set({ quietSince: editor.now, expired, silencedUntil: null });
  if (!isOpenState(incident.state)) return;
  editor.withholdConsent();
  if (!incident.flapping) resolveOrRecheck(editor);
}

/** Every alert has ended. A dead Prometheus also ends every alert, so a diagnosed fault must be seen to be gone. */
export function resolveOrRecheck(editor: IncidentEditor): void {
  const { fault, writeStarted, state } = editor.incident;
  if (writeStarted && isFixRunningState(state)) return;
  if (fault === null && !writeStarted) recover(editor);
  else requestRecheck(editor);
}

export function requestRecheck(editor: IncidentEditor): void {
  editor.set({ recheckAt: editor.fromNow(LIFECYCLE_LIMITS.recheck) });
  editor.requests.add('recheck');
}

function recover(editor: IncidentEditor): void {
  if (editor.incident.expired)
    editor.finish(
      'recovered',
      'expired',
      text('Its alerts expired: nothing was heard of them for 24 hours.', '告警已过期：24 小时没有收到它们的消息。'),
    );
  else editor.finish('recovered', 'recovered', text('Every alert has resolved.', '所有告警均已结束。'));
}

export function onRechecked(editor: IncidentEditor, { fault }: IncidentSignalOfType<'rechecked'>): void {
  const { incident } = editor;
  if (incident.recheckAt === null) return;
  if (fault === 'gone') {
    if (incident.writeStarted)
      editor.finish(
        'verified',
        'verified',
        text(
          'Every alert has resolved, and the cluster shows that the fault is gone.',
          '所有告警均已结束，已验证故障消除。',
        ),
      );
    else recover(editor);
  } else if (!incident.signalLost) {
    reportQuietFault(editor, fault);
  }
}

/** One alert often ends some minutes before the next begins, so at first the silence says nothing about Prometheus. */
function reportQuietFault(editor: IncidentEditor, fault: 'remains' | 'unknown'): void {
  const { quietSince, recheckAt } = editor.incident;
  const quietAt = (quietSince ?? editor.now).getTime();
  const finding =
    fault === 'remains'
      ? text('the fault is still there', '故障仍然存在')
      : text('the cluster cannot be read to see that the fault is gone', '无法读取集群，未能确认故障已消除');
  if (editor.now.getTime() - quietAt >= LIFECYCLE_LIMITS.signalLost) {
    const wait = formatDuration(LIFECYCLE_LIMITS.signalLost);
    editor.set({ signalLost: true });
    editor.addHistory(
      'signal_lost',
      text(
        `Signal lost: no alert has fired for ${wait}, but ${finding.en}. Check that Prometheus is running.`,
        `信号丢失：已有 ${wait} 没有告警，但${finding['zh-CN']}。请检查 Prometheus 是否在运行。`,
      ),
    );
    editor.notify();
  } else if (recheckAt?.getTime() === quietAt + LIFECYCLE_LIMITS.recheck) {
    editor.addHistory(
      'alerts_ended',
      text(
        `Every alert has ended, but ${finding.en}, so the incident stays open.`,
        `告警均已结束，但${finding['zh-CN']}，事件保持打开。`,
      ),
    );
    editor.notify();
  }
}

export function onSilenced(editor: IncidentEditor, { until }: IncidentSignalOfType<'silenced'>): void {
  // A resolved incident records the silence too, so that silenced alerts do not reopen it.
  if (isOpenState(editor.incident.state) && editor.incident.silencedUntil === null) {
    editor.addHistory('silenced', text('Every firing alert is silenced.', '所有触发中的告警均已静默。'));
    editor.notify();
  }
  editor.set({ silencedUntil: until });
  editor.withholdConsent();
}

export function onUnsilenced(editor: IncidentEditor): void {
  if (editor.incident.silencedUntil === null) return;
  editor.set({ silencedUntil: null, outdated: true });
  if (!isOpenState(editor.incident.state)) return;
  editor.restartEscalation();
  editor.addHistory('unsilenced', text('An alert is firing that no silence covers.', '有告警正在触发，且未被静默。'));
  editor.pageOrNotify();
}
