// The progress events that tell of each fact.
import { SECOND } from '@dod/runtime';
import { reportOf } from './report.ts';
import type { RunEvent } from './shapes.ts';
import { type Fact, laneOf, type Place, type RunState, routesOf, stepAt } from './state.ts';
import { wordsOf } from './words/index.ts';

export type News = Omit<RunEvent, 'run_id' | 'created_at'>;

function news(type: News['type'], stage: string, message: string, more: Partial<News> = {}): News {
  const level = type.endsWith('_FAIL') ? 'ERROR' : type === 'CONFIRMATION_REQUIRED' ? 'WARN' : 'INFO';
  return { type, level, stage, message, next_stage: null, wait_sec: null, data: {}, ...more, ip: more.ip ?? null };
}

/** `pending` is what a poll has just seen. */
export function waitNews(state: RunState, { ip, step }: Place, ms: number, pending?: string): News {
  const message = wordsOf(state.binding).waiting(ms / SECOND, step, pending);
  const stage = pending === undefined ? (state.lastSuccess ?? step) : step;
  return news('WAIT', stage, message, { ip, next_stage: step, wait_sec: ms / SECOND });
}

/** `state` is the one after the fact, and `data` what the action answered. */
export function newsOf(state: RunState, fact: Fact, data: News['data'] = {}): News[] {
  const words = wordsOf(state.binding);
  const { intent, skill } = state.binding;
  switch (fact.phase) {
    case 'intent': {
      const { ip, step } = fact.place;
      const backend = routesOf(state)[stepAt(state, fact.place)?.run ?? ''];
      return [news('ACTION_START', step, words.started(step), { ip, data: { backend } })];
    }
    case 'applied':
      return [news('ACTION_DONE', fact.place.step, words.done(fact.place.step), { ip: fact.place.ip, data })];
    case 'failed': {
      const { ip, step, part } = fact.place;
      const { failure } = laneOf(state, ip);
      const message = words.failedAt(step, fact.reason);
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
        news('IP_START', intent, words.hostBegan(fact.ip, index, total), { ip: fact.ip, data: { index, total } }),
      ];
    }
    case 'left':
      return laneOf(state, fact.ip).status === 'SUCCESS'
        ? [news('IP_DONE', intent, words.done(fact.ip), { ip: fact.ip })]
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
      return fact.opens ? [news('FLOW_START', intent, words.flowBegan(skill.name, fact.by))] : [];
    case 'scoped':
      return [];
  }
}
