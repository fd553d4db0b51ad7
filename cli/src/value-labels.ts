// The Chinese for the API's enum values and for the columns of tables. In English, each is shown as it is.
import type { auditCommand } from '@dod/command-audit';
import type {
  IncidentDetail,
  LearningDraft,
  NodeCommand,
  OnCallOverride,
  RiskThresholdTuning,
  Run,
} from '@dod/console';
import type { Principal } from '@dod/teams';
import { type Translated, translate } from './language.ts';

type Part<Key extends keyof IncidentDetail> = NonNullable<IncidentDetail[Key]>;

/** A value that the API gains fails the type check until it is listed below. */
type EnumValue = NonNullable<
  | IncidentDetail['severity' | 'resolution']
  | Part<'plan'>['kind' | 'status']
  | Part<'agent'>['status']
  | Part<'alerts'>[number]['status']
  | Part<'feedback'>[number]['verdict']
  | Part<'notifications'>[number]['kind']
  | Part<'decision'>['factors'][number]['name']
  | LearningDraft['kind' | 'status']
  | NodeCommand['status' | 'rating']
  | OnCallOverride['level']
  | Principal['role']
  | RiskThresholdTuning['status']
  | Run['status']
  | ReturnType<typeof auditCommand>['verdict']
>;

const VALUES = {
  critical: '严重',
  warning: '警告',
  info: '提示',
  firing: '触发中',
  resolved: '已恢复',
  expired: '已过期',
  verified: '已验证',
  recovered: '自行恢复',
  person: '人工解决',
  fix: '修复',
  sop: 'SOP',
  undo: '撤销',
  step: '单步',
  proposed: '待定',
  approved: '已批准',
  rejected: '已拒绝',
  lapsed: '已失效',
  running: '执行中',
  choosing: '正在选择下一步',
  success: '已修复',
  needs_followup: '需人工跟进',
  timeout: '超时',
  proposing: '正在提议',
  helpful: '有帮助',
  not_helpful: '没有帮助',
  incorrect: '错误',
  page: '呼叫',
  card: '卡片',
  digest: '汇总',
  owed: '待发送',
  superseded: '已被取代',
  environment: '环境',
  severity: '级别',
  impact_scope: '影响范围',
  historical_pattern: '历史规律',
  time_factor: '时段',
  knowledge: '知识条目',
  pending: '待审核',
  denied: '已禁止',
  waiting: '等待确认',
  authorised: '已授权',
  ran: '已执行',
  partly_failed: '部分节点失败',
  failed: '失败',
  safe: '安全',
  dangerous: '危险',
  primary: '主值班',
  secondary: '副值班',
  override: '替班',
  viewer: '只读用户',
  operator: '操作员',
  admin: '管理员',
  applied: '已应用',
  reverted: '已撤销',
  succeeded: '成功',
  undone: '已撤销',
  cancelled: '已取消',
  allow: '允许',
  review: '需审核',
  deny: '禁止',
  ok: '正常',
  open: '未结束',
} satisfies Record<EnumValue, string> & Record<string, string>;

export const translateValue = (value: keyof typeof VALUES): Translated => translate(value, VALUES[value]);

/** For the fields that the API types as plain strings. A value that is not listed is shown as it is. */
export const translateLooseValue = (value: string): Translated =>
  translate(value, Object.hasOwn(VALUES, value) ? VALUES[value as keyof typeof VALUES] : value);

const COLUMNS = {
  ACCURACY: '准确率',
  ADVICE: '建议',
  AGE: '时长',
  ALERT: '告警',
  AS: '身份',
  AT: '时间',
  BY: '操作人',
  COMMAND: '命令',
  COMMENT: '备注',
  'CREATED BY': '创建人',
  DOCUMENTS: '文档数',
  'ENDED ALONE': '自行结束',
  ENDS: '结束时间',
  ERROR: '错误',
  FROM: '开始',
  HELPFUL: '有帮助',
  ID: '编号',
  'IN FACT': '实际结果',
  INCIDENT: '事件',
  INCIDENTS: '事件数',
  INCORRECT: '错误',
  INDEXED: '已索引',
  'IT WOULD': '本会',
  JUDGED: '已评价',
  KIND: '类型',
  LINES: '行数',
  'TOOL CALL': '工具调用',
  LEAD: '负责人',
  NAME: '名称',
  'NOT HELPFUL': '没有帮助',
  NOTE: '说明',
  OVERRIDE: '替班',
  PAGES: '呼叫数',
  PASSAGES: '段落数',
  PLAN: '方案',
  PRIMARY: '主值班',
  PROBLEMS: '问题数',
  PROPOSED: '提议时间',
  REMOVED: '已移除',
  REOPENED: '重开次数',
  ROLE: '角色',
  SECONDARY: '副值班',
  SERVICE: '服务',
  SEVERITY: '级别',
  SILENCES: '静默对象',
  SINCE: '开始时间',
  SOURCE: '来源',
  SPACES: '空间',
  STARTED: '开始时间',
  STATE: '状态',
  STATUS: '状态',
  STEP: '调整',
  SUBJECT: '主题',
  SYNCED: '同步时间',
  TEAM: '团队',
  THRESHOLD: '阈值',
  TITLE: '标题',
  UNTIL: '截止',
  WHAT: '内容',
  WHO: '人员',
  WHY: '原因',
  WRITTEN: '生成时间',
  WRONG: '误判数',
};

export const translateColumns = (...names: (keyof typeof COLUMNS)[]): Translated[] =>
  names.map((name) => translate(name, COLUMNS[name]));
