import { translate } from '../language.ts';

export const metricEvidenceLabels = {
  title: translate('What the metrics showed', '指标情况'),
  readAt: (time: string) => translate(`As read at ${time}`, `读取于 ${time}`),
  live: translate('Live from Prometheus', '实时查询 Prometheus'),
  callPath: translate('Call path', '调用路径'),
  alerted: translate('Alerted', '发出告警'),
  between: translate('Passes it on', '中间环节'),
  origin: translate('Starts here', '故障源头'),
  onset: translate('Onset', '开始异常'),
  usualLevel: (value: string) => translate(`Usually ${value}`, `平时 ${value}`),
  runsOut: (time: string) => translate(`Runs out ${time}`, `将于 ${time} 耗尽或到期`),
  query: translate('Query', '查询语句'),
  usual: translate('Usual', '平时'),
  current: translate('In the incident', '事件期间'),
  share: translate('Share of the change', '占变化的比例'),
  even: (label: string) => translate(`The change is spread evenly over ${label}.`, `变化在各 ${label} 之间均匀分布。`),
  change: {
    rollout: (name: string) => translate(`Rollout of ${name}`, `${name} 发布`),
    rollback: (name: string) => translate(`Rollback of ${name}`, `${name} 回滚`),
    helm: (name: string) => translate(`Helm release of ${name}`, `${name} 的 Helm 发布`),
    configuration: (name: string) => translate(`Change of ${name}`, `${name} 配置变更`),
    scaling: (name: string) => translate(`Scaling of ${name}`, `${name} 扩缩容`),
    node: (name: string) => translate(`Change of node ${name}`, `节点 ${name} 变更`),
  },
};
