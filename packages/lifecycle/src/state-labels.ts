import { type Text, text } from '@dod/runtime/text';
import type { IncidentState } from './transitions.ts';

/** The states as people are shown them. */
export const INCIDENT_STATE_LABELS: Record<IncidentState, Text> = {
  NEW: text('New', '新建'),
  ANALYZING: text('Diagnosing', '诊断中'),
  WAITING_CONFIRM: text('Waiting for approval', '等待批准'),
  AUTO_RESOLVING: text('Applying the fix', '正在修复'),
  EXECUTING_SOP: text('Running the procedure', '正在执行 SOP'),
  DOD_NOTIFIED: text('Needs a person', '需要人工处理'),
  EVENT_CREATED: text('Escalated', '已升级'),
  FAILED: text('Diagnosis is late', '诊断超时'),
  RESOLVED: text('Resolved', '已解决'),
  CLOSED: text('Closed', '已关闭'),
};
