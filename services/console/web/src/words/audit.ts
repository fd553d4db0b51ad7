import { inLanguage } from './language.ts';

export const audit = inLanguage(
  {
    head: ['Time', 'Who', 'Action', 'Result', 'Incident', 'Details'],
    actor: 'Who',
    action: 'Action',
    actionExample: 'Action: plan.approve',
    incident: 'Incident',
    result: { ok: 'Done', refused: 'Refused', failed: 'Failed' },
    none: 'Nothing is recorded yet',
    noneHint: 'Every decision, approval and action is kept here, and cannot be changed.',
  },
  {
    head: ['时间', '操作人', '操作', '结果', '事件', '详情'],
    actor: '操作人',
    action: '操作',
    actionExample: '操作：plan.approve',
    incident: '事件',
    result: { ok: '完成', refused: '被拒绝', failed: '失败' },
    none: '还没有记录',
    noneHint: '每一次决策、批准和操作都会记录在这里，且不可修改。',
  },
);
