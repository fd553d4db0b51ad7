import { text } from '@dod/runtime';

export const messages = {
  unanswered: text('Nobody on duty answered this incident', '值班人员未响应此事件'),
  cause: text('Cause', '根因'),
  evidence: text('Evidence', '证据'),
  storm: (team: string | null) =>
    text(
      `A storm of incidents${team ? ` for ${team}` : ''} went unanswered`,
      `${team ? `${team} 的` : ''}大量事件无人响应`,
    ),
  more: text('More incidents have joined', '又有事件并入'),
  others: (count: number) => text(`and ${count} more`, `另有 ${count} 个`),
  closed: text('Every incident of this ticket has ended', '此工单的所有事件均已结束'),
  open: text('The incident is back, and unanswered again', '事件再次发生，且无人响应'),
};
