import type { Text } from '@dod/runtime';
import type { IncidentEditor } from '../incident-editor.ts';

/** Pages the next step of the policy. The incident stays in DOD_NOTIFIED until the last step, which is EVENT_CREATED. */
export function pageNextEscalationStep(
  editor: IncidentEditor,
  trigger: 'no_response' | 'escalate_to_lead',
  reason: Text,
  actor?: string,
): void {
  const escalationStep = editor.incident.escalationStep + 1;
  if (escalationStep < editor.policy.escalation.length - 1) {
    editor.set({ escalationStep });
    editor.restartEscalation();
    editor.addHistory('escalated', reason, actor);
  } else {
    editor.transition(trigger, reason, actor);
  }
  editor.page();
}
