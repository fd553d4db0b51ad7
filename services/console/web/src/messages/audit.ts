import { translate } from '../language.ts';

export const auditLabels = {
  head: [
    translate('Time', '时间'),
    translate('Who', '操作人'),
    translate('Action', '操作'),
    translate('Result', '结果'),
    translate('Incident', '事件'),
    translate('Details', '详情'),
  ],
  actor: translate('Who', '操作人'),
  action: translate('Action', '操作'),
  actionExample: translate('Action: plan.approve', '操作：plan.approve'),
  incident: translate('Incident', '事件'),
  result: {
    ok: translate('Done', '完成'),
    refused: translate('Refused', '被拒绝'),
    failed: translate('Failed', '失败'),
  },
  none: translate('Nothing is recorded yet', '还没有记录'),
  noneHint: translate(
    'Every decision, approval and action is kept here, and cannot be changed.',
    '每一次决策、批准和操作都会记录在这里，且不可修改。',
  ),
};
