// Says what a question was taken to ask, and asks back when that is in doubt.
import { composeText, joinSentences, type Text, text } from '@dod/runtime';
import type { Interpretation } from './interpret-question.ts';
import {
  formatPlace,
  type ListFilter,
  type QuestionMetric,
  type QuestionPlace,
  type QuestionQuery,
} from './subject.ts';

const MOST_SHOWN = 10;
const LONGEST_WORD = 80;

export const METRIC_LABELS: Record<QuestionMetric, Text> = {
  cpu: text('CPU usage', 'CPU 使用情况'),
  memory: text('Memory usage', '内存使用情况'),
  disk: text('Disk usage', '磁盘使用情况'),
  latency: text('Mean latency', '平均延迟'),
  errors: text('Error rate', '错误率'),
  traffic: text('Requests', '请求量'),
};

/** Each filter, and its opposite. */
const FILTER_LABELS: Record<Exclude<ListFilter, 'all'>, [Text, Text]> = {
  ready: [text('Ready', '已就绪'), text('Not ready', '未就绪')],
  unready: [text('Not ready', '未就绪'), text('Ready', '已就绪')],
  pending: [text('Pending', '处于 Pending'), text('Not pending', '不处于 Pending')],
  restarting: [text('Restarted at least once', '重启过'), text('Never restarted', '从未重启')],
  'crash-loop': [text('In a crash loop', '反复崩溃'), text('Not in a crash loop', '没有反复崩溃')],
  'out-of-memory': [
    text('Last killed for memory', '上次因内存不足被终止'),
    text('Not last killed for memory', '上次并非因内存不足被终止'),
  ],
  'image-pull': [text('Cannot pull an image', '无法拉取镜像'), text('Not waiting for an image', '没有卡在拉取镜像')],
  evicted: [text('Evicted', '被驱逐'), text('Not evicted', '未被驱逐')],
};

export const describeListFilter = ({ filter = 'all', isInverted }: QuestionQuery): Text | undefined =>
  filter === 'all' ? undefined : FILTER_LABELS[filter][isInverted ? 1 : 0];

export function describeQuery(query: QuestionQuery, place: QuestionPlace): Text {
  const [en, zh] = [formatPlace(place) || 'all namespaces', formatPlace(place) || '所有命名空间'];
  const filter = describeListFilter(query);
  const metrics = (query.metrics ?? []).map((one) => METRIC_LABELS[one]);
  const descriptions: Record<QuestionQuery['intent'], Text> = {
    diagnosis: text(`what is wrong in ${en}`, `${zh} 有什么问题`),
    fix: text(`how to fix ${en}`, `如何修复 ${zh}`),
    impact: text(`what the faults in ${en} affect`, `${zh} 的故障影响了什么`),
    changes: text(`what changed lately in ${en}`, `${zh} 最近有什么变更`),
    status: text(`the status of ${en}`, `${zh} 的状态`),
    list: composeText(
      (t) => `the ${query.kind}s in ${en}${filter ? ` (${t(filter).toLowerCase()})` : ''}`,
      (t) => `${zh} 中${filter ? t(filter) : ''}的 ${query.kind}`,
    ),
    metric: composeText(
      (t) => `${metrics.map(t).join(', ')} in ${en} now`,
      (t) => `${zh} 当前的${metrics.map(t).join('、')}`,
    ),
    incidents: text(`the open incidents in ${en}`, `${zh} 中未结束的事件`),
    history: text(`past incidents in ${en}`, `${zh} 的历史事件`),
    knowledge: text(`the runbook for ${en}`, `${zh} 的处理手册`),
    duty: text('who is on duty now', '现在谁在值班'),
    help: text('what I can do', '我能做什么'),
    thanks: text('nothing more', '没有别的问题'),
  };
  return descriptions[query.intent];
}

const listWords = (words: string[], separator: string): string =>
  words
    .slice(0, MOST_SHOWN)
    .map((word) => word.slice(0, LONGEST_WORD))
    .join(separator);

function describeReason(doubt: NonNullable<Interpretation['doubt']>, place: QuestionPlace): Text {
  switch (doubt.reason) {
    case 'not-found': {
      const { namespace, nearest } = doubt;
      const name = listWords([doubt.name], '');
      const near = nearest && formatPlace(nearest);
      return text(
        `I found no namespace, workload, Service, pod or node named "${name}"${namespace ? ` in ${namespace}` : ''}.${near ? ` The nearest is ${near}.` : ''}`,
        `${namespace ? `在 ${namespace} 中` : ''}没有找到名为“${name}”的命名空间、工作负载、Service、Pod 或节点。${near ? `最接近的是 ${near}。` : ''}`,
      );
    }
    case 'ambiguous': {
      const { name, namespaces } = doubt;
      return text(
        `There is a "${name}" in ${namespaces.length} namespaces: ${listWords(namespaces, ', ')}. Which one do you mean?`,
        `有 ${namespaces.length} 个命名空间包含“${name}”：${listWords(namespaces, '、')}。你指的是哪一个？`,
      );
    }
    case 'several':
      return text(
        `That could be about ${listWords(doubt.names, ' or ')}. Which one shall I look at?`,
        `这个问题涉及 ${listWords(doubt.names, '、')}。要先看哪一个？`,
      );
    case 'no-subject':
      return text(
        'What is that about? Name a namespace, a workload or an incident.',
        '你问的是哪个对象？请给出命名空间、工作负载或事件编号。',
      );
    case 'unclear': {
      const [about, { words }] = [formatPlace(place), doubt];
      return text(
        `I did not understand ${words.length > 0 ? `"${listWords(words, ' ')}" in ` : ''}that${about && ` question about ${about}`}, and changed nothing.`,
        `我没有理解这个${about && `关于 ${about} 的`}问题${words.length > 0 ? `中的“${listWords(words, ' ')}”` : ''}，也没有做任何改动。`,
      );
    }
  }
}

/** Why the question was not answered, and the guess that a "yes" would confirm. */
export function describeDoubt({ doubt, place, subject: { unconfirmed } }: Interpretation): Text | undefined {
  if (!doubt) return undefined;
  const guess = unconfirmed?.query && unconfirmed.place && describeQuery(unconfirmed.query, unconfirmed.place);
  const reason = describeReason(doubt, place);
  if (!guess) return reason;
  return joinSentences(reason, text(`Shall I tell you ${guess.en}?`, `你是想问“${guess['zh-CN']}”吗？`));
}
