// A decision and a preview are recorded in English. In Chinese, factors and warnings are worded from their values.
import { sentencesIn } from '@dod/channels';
import type { Config } from '@dod/config';
import type { Decision } from '@dod/policy';
import type { Preview } from '@dod/procedures';

type Factor = Decision['factors'][number];
type Overwriter = Preview['overwrittenBy'][number];

const ENVIRONMENTS = { production: '生产环境', staging: '预发环境', development: '开发环境' };
const FACTORS: Record<Factor['name'], (value: number, decision: Decision) => string> = {
  environment: (_value, { environment }) => ENVIRONMENTS[environment],
  severity: (value) => `级别为${value === 100 ? '严重' : value > 10 ? '警告' : '提示'}`,
  impact_scope: (value) =>
    value === 100
      ? '影响多个市场或地区'
      : value > 50
        ? '影响范围大'
        : value > 20
          ? '影响多个工作负载'
          : '影响一个工作负载',
  historical_pattern: (value) =>
    value > 50 ? '此故障以往的处理不顺利' : value > 10 ? '此故障尚无顺利处理的记录' : '以往的修复都成功了',
  time_factor: (value) => (value === 100 ? '正值高峰时段' : '不在高峰时段'),
};
const CONTROLLERS = { argocd: 'Argo CD', flux: 'Flux', helm: 'Helm', autoscaler: '自动扩缩容器' };

export function riskIn(language: Config['language'], decision: Decision): { reasons: string[]; factors: string[] } {
  return {
    reasons: decision.reasons.map((reason) => sentencesIn(language, reason)),
    factors: decision.factors.map(({ name, value, reason }) =>
      language === 'en' ? reason : FACTORS[name](value, decision),
    ),
  };
}

export function overwriterIn(language: Config['language'], overwriter: Overwriter): Overwriter {
  if (language === 'en') return overwriter;
  const warning = `目标由 ${CONTROLLERS[overwriter.by]} 管理，此变更可能被它覆盖。`;
  return { ...overwriter, warning, sourceChange: `需在源头做的修改（原文）：${overwriter.sourceChange}` };
}
