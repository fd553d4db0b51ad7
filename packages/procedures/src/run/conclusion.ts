// The end of a run's report: what to do next, and a summary. Every figure in them comes from the run's state.
import { joinSentences, type Text, text } from '@dod/runtime';
import { RUN_STATUS_LABELS } from './messages.ts';
import { describeResumePoint } from './resume-point.ts';
import type { RunReport } from './schemas.ts';
import type { RunState } from './state.ts';
import { formatTemplateValue } from './summary.ts';

type Figures = Pick<RunReport, 'status' | 'counts' | 'hosts'>;

const conclusionMessages = {
  rollbackFailed: (hosts: string) =>
    text(
      `Check ${hosts} first: the rollback did not succeed, so its state is not known.`,
      `请先检查 ${hosts}：回滚没有成功，其状态未知。`,
    ),
  leftFailed: (hosts: string) =>
    text(
      `Check ${hosts}: it failed and was not rolled back, so it may be half changed.`,
      `请检查 ${hosts}：失败后没有回滚，可能只完成了一部分变更。`,
    ),
  fixAndResume: (id: string) =>
    text(`Fix the cause, and then run: dod resume ${id}.`, `排除原因后运行：dod resume ${id}。`),
  resume: (id: string) => text(`To finish it, run: dod resume ${id}.`, `如要完成本次执行，请运行：dod resume ${id}。`),
  outcome: (name: string, status: Text) => text(`${name}: ${status.en}.`, `${name}：${status['zh-CN']}。`),
  stoppedAt: (step: string) => text(`It stopped at ${step}.`, `停在 ${step}。`),
  steps: (done: number, total: number) =>
    text(`Steps done: ${done} of ${total}.`, `共 ${total} 个步骤，已完成 ${done} 个。`),
  hosts: ({ succeeded, targets }: Figures['counts']) =>
    text(`Hosts done: ${succeeded} of ${targets}.`, `共 ${targets} 台主机，已完成 ${succeeded} 台。`),
  failedHosts: (hosts: string) => text(`Failed: ${hosts}.`, `失败：${hosts}。`),
  rolledBackHosts: (hosts: string) => text(`Rolled back: ${hosts}.`, `已回滚：${hosts}。`),
  rehearsal: text('It is a rehearsal, and nothing was changed.', '这是演练，未做任何变更。'),
};

function describeHosts(hosts: Figures['hosts'], message: (hosts: string) => Text): Text | false {
  return hosts.length > 0 && message(formatTemplateValue(hosts.map(({ ip }) => ip)));
}

/** Empty unless the run has ended without success. */
export function listNextSteps(state: RunState, { status, hosts }: Figures): Text[] {
  const { binding, confirmedBy } = state;
  if (!confirmedBy || (status !== 'failed' && status !== 'cancelled')) return [];
  const failed = hosts.filter((host) => host.status === 'FAILED' && host.rollbackStatus !== 'ROLLBACK_SUCCESS');
  const unknown = failed.filter(({ rollbackError }) => rollbackError !== undefined);
  const left = failed.filter(({ rollbackError }) => rollbackError === undefined);
  const resume = conclusionMessages[status === 'failed' ? 'fixAndResume' : 'resume'](binding.runId);
  return [
    describeHosts(unknown, conclusionMessages.rollbackFailed),
    describeHosts(left, conclusionMessages.leftFailed),
    // An incident's plan runs only once, as it was approved.
    !binding.approved && joinSentences(resume, describeResumePoint(state)),
  ].filter((step) => step !== false);
}

export function summarizeRun(state: RunState, { status, counts, hosts }: Figures): Text {
  const { binding, flow, global, strategy } = state;
  const name = binding.intent === 'run' ? binding.skill.name : `${binding.skill.name} · ${binding.intent}`;
  const failed = hosts.filter((host) => host.status === 'FAILED');
  const rolledBack = hosts.filter(({ rollbackStatus }) => rollbackStatus === 'ROLLBACK_SUCCESS');
  return joinSentences(
    conclusionMessages.outcome(name, RUN_STATUS_LABELS[status]),
    state.hosts
      ? conclusionMessages.hosts(counts)
      : conclusionMessages.steps(global.completed.length, flow.steps.length),
    global.failure && conclusionMessages.stoppedAt(global.failure.stage),
    describeHosts(failed, conclusionMessages.failedHosts),
    describeHosts(rolledBack, conclusionMessages.rolledBackHosts),
    strategy === 'fake' && conclusionMessages.rehearsal,
  );
}
