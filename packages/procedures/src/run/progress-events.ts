// Turns journal records into the progress events that clients stream.
import { SECOND_MS } from '@dod/runtime';
import { runMessages } from './messages.ts';
import { buildRunReport } from './report.ts';
import type { RunEvent } from './schemas.ts';
import {
  findProcedureStep,
  getStepProgress,
  type JournalRecord,
  type RunState,
  resolveActionBackends,
  type StepPosition,
} from './state.ts';

export type RunEventDraft = Omit<RunEvent, 'run_id' | 'created_at'>;

function createEvent(
  type: RunEventDraft['type'],
  stage: string,
  message: string,
  more: Partial<RunEventDraft> = {},
): RunEventDraft {
  const level = type.endsWith('_FAIL') ? 'ERROR' : type === 'CONFIRMATION_REQUIRED' ? 'WARN' : 'INFO';
  return { type, level, stage, message, next_stage: null, wait_sec: null, data: {}, ...more, ip: more.ip ?? null };
}

/** `pending` holds the values that a poll has just seen, when the wait is between two polls. */
export function buildWaitEvent(
  state: RunState,
  { ip, step }: StepPosition,
  ms: number,
  pending?: string,
): RunEventDraft {
  const message = pending
    ? runMessages.polling(ms / SECOND_MS, step, pending)
    : runMessages.waiting(ms / SECOND_MS, step);
  const stage = pending === undefined ? (state.lastSuccess ?? step) : step;
  return createEvent('WAIT', stage, message[state.binding.language], {
    ip,
    next_stage: step,
    wait_sec: ms / SECOND_MS,
  });
}

/** `state` already includes the record, and `data` is the action's output. */
export function buildRunEvents(
  state: RunState,
  record: JournalRecord,
  data: RunEventDraft['data'] = {},
): RunEventDraft[] {
  const { intent, skill, language } = state.binding;
  switch (record.phase) {
    case 'intent': {
      if (record.followUp) return [];
      const { ip, step } = record.place;
      const backend = resolveActionBackends(state)[findProcedureStep(state, record.place)?.run ?? ''];
      return [createEvent('ACTION_START', step, runMessages.started(step)[language], { ip, data: { backend } })];
    }
    case 'applied':
      return [
        createEvent('ACTION_DONE', record.place.step, runMessages.done(record.place.step)[language], {
          ip: record.place.ip,
          data,
        }),
      ];
    case 'failed': {
      const { ip, step, part } = record.place;
      const { failure } = getStepProgress(state, ip);
      const message = runMessages.failedAt(step, record.reason)[language];
      const isFirst = failure?.stage === step && part !== 'on_failure';
      const level = isFirst || part === 'rollback' ? 'ERROR' : 'WARN';
      const host = ip !== undefined && isFirst && (part === 'steps' || state.flow.rollback?.at_once);
      return [
        createEvent('ACTION_FAIL', step, message, { ip, level, data }),
        ...(host ? [createEvent('IP_FAIL', step, `${ip}: ${message}`, { ip })] : []),
      ];
    }
    case 'began': {
      const total = state.hosts?.size ?? 0;
      const index = total - state.queue.length + 1;
      return [
        createEvent('IP_START', intent, runMessages.hostBegan(record.ip, index, total)[language], {
          ip: record.ip,
          data: { index, total },
        }),
      ];
    }
    case 'left':
      return getStepProgress(state, record.ip).status === 'SUCCESS'
        ? [createEvent('IP_DONE', intent, runMessages.done(record.ip)[language], { ip: record.ip })]
        : [];
    case 'asked': {
      const { question } = record;
      const about = { ip: question.ip, data: { question } };
      return [createEvent('CONFIRMATION_REQUIRED', question.stage ?? question.kind, question.text, about)];
    }
    case 'ended': {
      const report = buildRunReport(state);
      return [
        createEvent(record.status === 'succeeded' ? 'FLOW_DONE' : 'FLOW_FAIL', intent, record.reason),
        createEvent('REPORT', intent, report.text, { data: { report } }),
      ];
    }
    case 'answered':
      return record.opens
        ? [createEvent('FLOW_START', intent, runMessages.flowBegan(skill.name, record.by)[language])]
        : [];
    case 'written':
    case 'refused':
    case 'scoped':
      return [];
  }
}
