// Turns journal records into the progress events that clients stream.
import { SECOND } from '@dod/runtime';
import { runMessages } from './messages.ts';
import { reportOf } from './report.ts';
import type { RunEvent } from './shapes.ts';
import { type Fact, laneOf, type Place, type RunState, routesOf, stepAt } from './state.ts';

export type News = Omit<RunEvent, 'run_id' | 'created_at'>;

function news(type: News['type'], stage: string, message: string, more: Partial<News> = {}): News {
  const level = type.endsWith('_FAIL') ? 'ERROR' : type === 'CONFIRMATION_REQUIRED' ? 'WARN' : 'INFO';
  return { type, level, stage, message, next_stage: null, wait_sec: null, data: {}, ...more, ip: more.ip ?? null };
}

/** `pending` holds the values that a poll has just seen, when the wait is between two polls. */
export function waitNews(state: RunState, { ip, step }: Place, ms: number, pending?: string): News {
  const message = pending ? runMessages.polling(ms / SECOND, step, pending) : runMessages.waiting(ms / SECOND, step);
  const stage = pending === undefined ? (state.lastSuccess ?? step) : step;
  return news('WAIT', stage, message[state.binding.language], { ip, next_stage: step, wait_sec: ms / SECOND });
}

/** `state` already includes the record, and `data` is the action's output. */
export function newsOf(state: RunState, fact: Fact, data: News['data'] = {}): News[] {
  const { intent, skill, language } = state.binding;
  switch (fact.phase) {
    case 'intent': {
      const { ip, step } = fact.place;
      const backend = routesOf(state)[stepAt(state, fact.place)?.run ?? ''];
      return [news('ACTION_START', step, runMessages.started(step)[language], { ip, data: { backend } })];
    }
    case 'applied':
      return [
        news('ACTION_DONE', fact.place.step, runMessages.done(fact.place.step)[language], { ip: fact.place.ip, data }),
      ];
    case 'failed': {
      const { ip, step, part } = fact.place;
      const { failure } = laneOf(state, ip);
      const message = runMessages.failedAt(step, fact.reason)[language];
      const isFirst = failure?.stage === step && part !== 'on_failure';
      const level = isFirst || part === 'rollback' ? 'ERROR' : 'WARN';
      const host = ip !== undefined && isFirst && (part === 'steps' || state.flow.rollback?.at_once);
      return [
        news('ACTION_FAIL', step, message, { ip, level, data }),
        ...(host ? [news('IP_FAIL', step, `${ip}: ${message}`, { ip })] : []),
      ];
    }
    case 'began': {
      const total = state.hosts?.size ?? 0;
      const index = total - state.queue.length + 1;
      return [
        news('IP_START', intent, runMessages.hostBegan(fact.ip, index, total)[language], {
          ip: fact.ip,
          data: { index, total },
        }),
      ];
    }
    case 'left':
      return laneOf(state, fact.ip).status === 'SUCCESS'
        ? [news('IP_DONE', intent, runMessages.done(fact.ip)[language], { ip: fact.ip })]
        : [];
    case 'asked': {
      const { question } = fact;
      const about = { ip: question.ip, data: { question } };
      return [news('CONFIRMATION_REQUIRED', question.stage ?? question.kind, question.text, about)];
    }
    case 'ended': {
      const report = reportOf(state);
      return [
        news(fact.status === 'succeeded' ? 'FLOW_DONE' : 'FLOW_FAIL', intent, fact.reason),
        news('REPORT', intent, report.text, { data: { report } }),
      ];
    }
    case 'answered':
      return fact.opens ? [news('FLOW_START', intent, runMessages.flowBegan(skill.name, fact.by)[language])] : [];
    case 'scoped':
      return [];
  }
}
