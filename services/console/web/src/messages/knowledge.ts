import { translate } from '../language.ts';

export const knowledgeLabels = {
  view: translate('View', '视图'),
  views: {
    '': translate('Search', '搜索'),
    review: translate('Review queue', '待审核'),
    approved: translate('Approved drafts', '已批准的草稿'),
  },
  taskDone: translate('Done', '已完成'),
  search: translate('Search runbooks, wiki pages and past incidents', '搜索运维手册、Wiki 页面和历史事件'),
  noHits: translate('Nothing was found', '没有找到结果'),
  noHitsHint: translate('Try the name of an alert, a service or an error.', '试试告警名、服务名或错误信息。'),
  sources: translate('Sources', '来源'),
  sourcesHead: [translate('Source', '来源'), translate('Documents', '文档数'), translate('Last read', '上次读取')],
  addHint: translate('To add your own runbooks, run: dod kb add PATH', '添加自己的运维手册：dod kb add PATH'),
  drafts: translate('Drafts', '草稿'),
  noDrafts: translate('No drafts wait for review', '没有待审核的草稿'),
  noDraftsHint: translate(
    'Drafts are written from resolved incidents, and are used only once a person approves them.',
    '草稿根据已解决的事件生成，经人工批准后才会使用。',
  ),
  noneApproved: translate('No approved draft is in use', '没有使用中的已批准草稿'),
  withdraw: translate('Withdraw', '撤回'),
  withdrawHint: translate(
    'It is no longer found in searches, or offered as a fix.',
    '撤回后不会再被检索到，也不会再作为修复方案。',
  ),
  draftKind: { knowledge: translate('Knowledge entry', '知识条目'), sop: translate('Standard procedure', '标准流程') },
  read: translate('Read the draft', '查看草稿'),
  text: translate('Correct it here before you approve it', '批准前可在此修改'),
  tunings: translate('Risk thresholds', '风险阈值'),
  noTunings: translate('No change of a threshold is proposed', '没有待批准的阈值调整'),
  noTeam: translate('Incidents of no team', '不属于任何团队的事件'),
  threshold: {
    low_to_medium: translate('Where medium risk begins', '中风险起点'),
    medium_to_high: translate('Where high risk begins', '高风险起点'),
  },
  effect: (samples: number, before: number, after: number) =>
    translate(
      `Of ${samples} judged decisions, ${before} were wrong. With this step, ${after} would have been.`,
      `${samples} 次有反馈的决策中有 ${before} 次错误，调整后将为 ${after} 次。`,
    ),
  moreFreedom: translate(
    'A higher threshold lets more changes run with less approval.',
    '阈值越高，变更所需的批准越少。',
  ),
};
