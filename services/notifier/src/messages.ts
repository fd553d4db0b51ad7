import { text } from '@dod/runtime';

export const messages = {
  runsByItself: (id: string, wait: string, link: string) =>
    text(
      `This plan will run by itself ${wait} after it was first delivered. To object, run "dod reject ${id}" or reject it at ${link}`,
      `此方案将在首次送达 ${wait} 后自动执行。如有异议，请运行 "dod reject ${id}"，或在此拒绝：${link}`,
    ),
  needsApproval: (id: string, link: string) =>
    text(
      `Nothing changes until someone approves. Run "dod approve ${id}" or approve it at ${link}`,
      `批准之前不会有任何变更。请运行 "dod approve ${id}"，或在此批准：${link}`,
    ),
  digest: (incidents: number) =>
    text(
      `News of ${incidents} info-level ${incidents === 1 ? 'incident' : 'incidents'}`,
      `${incidents} 个提示级事件的动态`,
    ),
};
