import { translate } from '../language.ts';

export const planLabels = {
  kind: {
    fix: translate('Fix', '修复方案'),
    sop: translate('Standard procedure', '标准流程'),
    undo: translate('Undo', '撤销方案'),
    step: translate("The agent's next step", '修复代理的下一步'),
  },
  approve: translate('Approve', '批准'),
  approveTitle: translate('Run this now?', '现在执行此方案？'),
  where: (cluster: string) => translate(`In the cluster ${cluster}`, `目标集群：${cluster}`),
  reject: translate('Reject', '拒绝'),
  rejectHint: translate(
    'Nothing is changed, and the incident goes to whoever is on duty.',
    '不会做任何变更，事件将交给值班人员。',
  ),
  needs: {
    operator: translate('An operator can approve this.', '需要操作员批准。'),
    admin: translate('An admin can approve this.', '需要管理员批准。'),
  },
  needsOnDuty: translate('An admin, or whoever is on duty, can approve this.', '需要管理员或当前值班人员批准。'),
  runsAt: translate('Unless someone rejects it, this runs by itself', '若无人拒绝，方案将自动执行：'),
  irreversible: translate('This cannot be undone.', '此操作无法撤销。'),
  approvedBy: (who: string) => translate(`Approved by ${who}`, `${who} 已批准`),
  unattended: translate('Approved by policy, unattended', '已按策略自动批准'),
  risk: translate('Risk', '风险'),
  score: (score: string) => translate(`Score ${score}`, `评分 ${score}`),
  factor: {
    environment: translate('Environment', '环境'),
    severity: translate('Severity', '严重程度'),
    impact_scope: translate('Scope of impact', '影响范围'),
    historical_pattern: translate('History', '历史情况'),
    time_factor: translate('Time of day', '时段'),
  },
};
