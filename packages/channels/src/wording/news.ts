// The history is kept in English. In Chinese, an entry is worded from its event, and keeps what a person wrote.
import type { Config } from '@dod/config';
import { sentencesIn } from './sentences.ts';

interface News {
  event: string;
  reason: string;
  actor?: string | undefined;
  from?: string | null | undefined;
}

const byPerson = ({ actor }: News): boolean => actor !== undefined && actor !== 'dod-agent';

/** A person's reason follows their name, their deed and a colon. */
function deed(what: string): (news: News) => string {
  return ({ actor = '', reason }) => {
    const colon = reason.indexOf(': ', actor.length);
    return `${actor} ${what}${colon < 0 ? '。' : `：${reason.slice(colon + ': '.length)}`}`;
  };
}

/** What went wrong quotes the cluster, and is too important to leave out. */
const withDetails =
  (what: string) =>
  ({ reason }: News): string =>
    `${what}（原文：${reason}）`;

const escalatedByHand = deed('升级了此事件');
const HANDED_OVER: Record<string, string> = {
  FAILED: '诊断没有按时完成，需要人工查看。',
  WAITING_CONFIRM: '方案仍无人批准，需要人工处理。',
};
const approved = (news: News): string =>
  byPerson(news) ? `${news.actor} 已批准方案，开始执行。` : '方案开始自动执行。';

const ZH: Record<string, string | ((news: News) => string)> = {
  opened: '告警触发，事件已创建。',
  analyze: '告警触发，正在诊断。',
  reopen: '告警仍在或再次触发，事件重新打开。',
  analysis_failed: '诊断没有按时完成。',
  no_plan: '诊断结果有更新，没有可执行的方案。',
  propose: '已提出变更方案。',
  consent_withheld: '方案不再自动执行，需要人工批准。',
  run: approved,
  run_sop: approved,
  rejected: deed('拒绝了方案'),
  plan_lapsed: withDetails('方案已失效'),
  run_failed: withDetails('执行已停止，故障尚未解决'),
  contained: '故障已得到控制，仍需人工处理。',
  step_chosen: withDetails('模型已选出下一步变更'),
  agent_ended: withDetails('修复代理已结束'),
  verified: '已验证故障消除。',
  recovered: '所有告警均已结束。',
  escalate: (news) =>
    byPerson(news) ? escalatedByHand(news) : (HANDED_OVER[news.from ?? ''] ?? '告警已交给值班人员处理。'),
  escalate_to_lead: escalatedByHand,
  escalated: escalatedByHand,
  no_response: '无人按时响应，已升级给负责人。',
  severity_raised: '严重程度已升高。',
  reminder: ({ from }) => (from === 'WAITING_CONFIRM' ? '方案仍在等待批准。' : '仍然无人接手此事件。'),
  repeat: '仍然无人认领此事件。',
  acked: ({ actor }) => `${actor} 已认领，4 小时内不再升级。`,
  ack_expired: '认领已过 4 小时，事件仍未结束。',
  assigned: ({ actor }) => `${actor} 转交了此事件。`,
  snoozed: ({ actor }) => `${actor} 推迟了呼叫。`,
  snooze_ended: '推迟时间已到，事件仍未结束。',
  silenced: '所有触发中的告警均已静默。',
  unsilenced: '有告警正在触发，且未被静默。',
  flapping: '告警反复出现。连续 30 分钟没有告警后，事件才会结束。',
  signal_lost: '信号丢失：告警均已结束，但未能确认故障已消除。请检查 Prometheus 是否在运行。',
  linked: '与另一个事件根因相同，方案在该事件中。',
  unlinked: '不再与其他事件合并处理，正在重新检查。',
  resolve: deed('已将事件标记为解决'),
  close: (news) => (byPerson(news) ? deed('关闭了此事件')(news) : '24 小时内没有告警，事件已关闭。'),
};

export function newsIn(language: Config['language'], news: News): string {
  const wording = (language === 'zh-CN' && ZH[news.event]) || sentencesIn(language, news.reason);
  return typeof wording === 'string' ? wording : wording(news);
}
