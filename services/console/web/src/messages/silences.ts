import { translate } from '../language.ts';

const DAYS: Record<string, string> = {
  mon: '周一',
  tue: '周二',
  wed: '周三',
  thu: '周四',
  fri: '周五',
  sat: '周六',
  sun: '周日',
};

export const silenceLabels = {
  create: translate('New silence', '新建静默'),
  which: translate('Which silences', '显示范围'),
  current: translate('In force', '生效中'),
  all: translate('All', '全部'),
  head: [
    translate('Status', '状态'),
    translate('What', '对象'),
    translate('By', '创建人'),
    translate('Ends', '结束时间'),
  ],
  status: {
    active: translate('Active', '生效中'),
    pending: translate('To begin', '未开始'),
    ended: translate('Ended', '已结束'),
  },
  matchers: translate('Matchers, one a line. An alert must match them all', '匹配条件，每行一个，告警须全部满足'),
  duration: translate('Duration, such as 30m, 2h or 1d', '时长，如 30m、2h 或 1d'),
  startsAt: translate('Starts (now, if left empty)', '开始时间（留空即立即开始）'),
  starts: translate('Starts', '开始于'),
  ends: translate('Ends', '结束于'),
  endedBy: (who: string) => translate(`Ended by ${who}`, `由 ${who} 结束`),
  matches: (count: string, firing: string) =>
    translate(`It matches ${count} of ${firing} firing alerts.`, `匹配 ${firing} 条触发中告警里的 ${count} 条。`),
  more: (count: string) => translate(`And ${count} more.`, `另有 ${count} 条。`),
  matchesNone: translate('It matches no alert that is firing now.', '不匹配任何正在触发的告警。'),
  windows: translate('Maintenance windows', '维护窗口'),
  windowsHint: translate('Set in the configuration file', '在配置文件中设置'),
  activeUntil: (time: string) => translate(`Active until ${time}`, `生效至 ${time}`),
  day: (day: string) => translate(day.charAt(0).toUpperCase() + day.slice(1), DAYS[day.slice(0, 3)] ?? day),
  comment: translate('Comment (optional)', '备注（可选）'),
  end: translate('End now', '立即结束'),
  endTitle: translate('End this silence', '结束此静默'),
  endHint: translate(
    'Alerts that still fire are looked at again, and may page someone.',
    '仍在触发的告警会被重新处理，并可能呼叫值班人员。',
  ),
  none: translate('No silences', '没有静默'),
  noneHint: translate(
    'A silence keeps matching alerts from paging anyone, for a set time.',
    '静默可让匹配的告警在一段时间内不呼叫任何人。',
  ),
};
