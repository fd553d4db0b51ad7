import { hasChinese, text } from '@dod/runtime';

const CONTROLLER_NAMES = { argocd: 'Argo CD', flux: 'Flux', helm: 'Helm', autoscaler: '自动扩缩容器' };

export const messages = {
  /** A dry run stores these two in the configured language. If that was English, the Chinese names the controller and quotes the change. */
  overwriteWarning: (by: keyof typeof CONTROLLER_NAMES, warning: string) =>
    text(warning, hasChinese(warning) ? warning : `目标由 ${CONTROLLER_NAMES[by]} 管理，此变更可能被它覆盖。`),
  sourceChange: (change: string) => text(change, hasChinese(change) ? change : `需在源头做的修改（原文）：${change}`),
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
