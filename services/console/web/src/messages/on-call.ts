import { translate } from '../language.ts';

export const onCallLabels = {
  primary: translate('Primary', '主值班'),
  secondary: translate('Secondary', '副值班'),
  lead: translate('Lead', '负责人'),
  admins: translate('Admins', '管理员'),
  nobody: translate('Nobody', '无人值班'),
  escalation: translate('Escalation', '升级顺序'),
  after: (time: string) => translate(`after ${time}`, `${time}后`),
  range: translate('How far ahead', '时间范围'),
  ranges: { '': translate('2 weeks', '2 周'), '6w': translate('6 weeks', '6 周') },
  shiftHead: [
    translate('Coming shifts', '后续班次'),
    translate('Who', '人员'),
    translate('From', '开始'),
    translate('Until', '结束'),
  ],
  overrideHead: [
    translate('Overrides', '替班'),
    translate('Who', '人员'),
    translate('From', '开始'),
    translate('Until', '结束'),
  ],
  now: translate('Now', '当前'),
  noEnd: translate('Further notice', '另行通知'),
  override: translate('Override', '替班'),
  by: (name: string) => translate(`set by ${name}`, `由 ${name} 设置`),
  lookup: translate(
    "Another system names this team's primary. The rota's primary shifts apply only when that system does not answer.",
    '该团队的主值班由外部系统决定，仅在其无响应时才使用值班表中的主值班班次。',
  ),
  noShifts: translate('This team has no rota.', '该团队没有值班表。'),
  create: translate('Add override', '添加替班'),
  createTitle: (team: string) => translate(`Put someone on duty for ${team}`, `为 ${team} 安排替班`),
  email: translate('Email of the person who takes the shift', '替班人的邮箱'),
  level: translate('As', '担任'),
  startsAt: translate('Starts, in your time zone (now, if left empty)', '开始时间（本地时区，留空即立即开始）'),
  duration: translate('Duration, such as 12h or 2d', '时长，如 12h 或 2d'),
  end: translate('End', '结束'),
  endTitle: translate('End this override', '结束此替班'),
  endHint: (email: string) =>
    translate(`This override will no longer put ${email} on duty.`, `此替班将不再安排 ${email} 值班。`),
  none: translate('No teams', '没有团队'),
  noneHint: translate(
    'Pages go to the admins. Add a team with a rota under teams in the configuration file.',
    '呼叫会发给管理员。请在配置文件的 teams 下添加团队及其值班表。',
  ),
};
