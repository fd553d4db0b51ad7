import type { Config } from '@dod/config';

const en = {
  whatHappened: (id: string) =>
    `What really caused ${id}, and what fixed it? It will be shown the next time this happens. Answer here, like this:\ncause: the certificate had expired\nfix: renewed it and restarted the gateway`,
  symptoms: 'Symptoms',
  seen: (title: string, times: number) => `${title}. It has happened ${times} times.`,
  cause: 'Cause',
  unconfirmed: (text: string) => `As diagnosed, and not confirmed by a person: ${text}`,
  unknownCause: 'Not recorded.',
  fix: 'Fix',
  didNotWork: 'What did not work',
  failed: (fix: string, failed: number, runs: number) => `${fix} (failed ${failed} of ${runs} runs)`,
  incidents: 'Incidents',
  sopUsage: (title: string, id: string, fix: string) =>
    `It is offered when this happens again: ${title}. The steps are from what a person said of ${id}:\n\n${fix}`,
};

export type Words = typeof en;

const zh: Words = {
  whatHappened: (id) =>
    `${id} 的真正原因是什么，又是如何解决的？下次再发生时会展示给值班同学。请在此回复，例如：\n原因：证书过期\n修复：更新证书并重启网关`,
  symptoms: '现象',
  seen: (title, times) => `${title}，已发生 ${times} 次。`,
  cause: '原因',
  unconfirmed: (text) => `来自自动诊断，未经人工确认：${text}`,
  unknownCause: '暂无记录。',
  fix: '解决方法',
  didNotWork: '无效的处理',
  failed: (fix, failed, runs) => `${fix}（执行 ${runs} 次，失败 ${failed} 次）`,
  incidents: '相关事件',
  sopUsage: (title, id, fix) => `再次发生“${title}”时会建议执行。步骤来自处理人对 ${id} 的说明：\n\n${fix}`,
};

export const WORDS: Record<Config['language'], Words> = { en, 'zh-CN': zh };
