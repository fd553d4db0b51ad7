import type { Inquiry } from './intent.ts';
import { INCIDENT_ID_PATTERN } from './parse-incident-command.ts';

const FRESH_LOOK =
  /^(?:please |can you |请|帮我|帮忙)*(?:diagnose|investigate|诊断|排查|(?:look at|check|看看|看一下|检查) ?(?=\S+\/))/;

/** The first that fits wins, so the more particular come first. */
const CUES: [Inquiry['kind'], RegExp][] = [
  [
    'help',
    /^(?:help(?: \w+)?|commands|usage|hi|hello|hey|\?|帮助|你好)\??$|^how (?:do i|to|can i) (?:ack|assign|snooze|silence|escalate|approve|reject)|what can you do|你[能会]做什么/,
  ],
  ['knowledge', /\b(?:runbooks?|playbooks?|sops?|docs?|documentation|wiki)\b|手册|文档|预案|原理/],
  ['duty', /\bon[- ]?(?:duty|call)\b|\bwho\b.*\b(?:dod|duty)\b|^(?:duty|rota)\b|值班|当班/],
  ['diagnosis', FRESH_LOOK],
  [
    'history',
    /\b(?:history|similar|previous(?:ly)?|past|last time|how often)\b|\b(?:happened|seen|fired)\b.*\bbefore\b|历史|以前|之前|上次|类似|发生过/,
  ],
  [
    'diagnosis',
    /\b(?:why|causes?|caused|diagnos\w+|investigate|troubleshoot|wrong|impact|evidence|what happened|what should (?:i|we) do|alert mean)\b|\b(?:fix|do about|explain) (?:this|it|inc)|为什么|为啥|为何|原因|根因|诊断|排查|分析|怎么回事|怎么了|怎么办|影响|(?:这个|告警).*(?:怎么|如何)(?:处理|解决|修)/,
  ],
  [
    'status',
    /\b(?:status|going on|updates?\??$|firing|incidents|alerts|anything open|(?:what(?: is|'s)|any|show|list)(?: still| currently)? (?:open|unresolved|ongoing)(?: (?:issues|problems|now|right now))?\??$|progress|who (?:acked|owns|has))|^(?:is|are)\b.*\b(?:ok|okay|up|down|healthy|resolved|fixed|acked|silenced|working)\b|^how(?: is|'s| are)\b|状态|情况|进展|正常|(?:哪些|什么)告警|未(?:结束|解决|关闭)的(?:事件|告警)|恢复了|解决了|好了吗|怎么样/,
  ],
  [
    'knowledge',
    /^(?:how (?:do|does|to|can|should)|what(?: is|'s| are| does)|where|explain)\b|如何|怎么|怎样|什么是|是什么/,
  ],
  [
    'diagnosis',
    /\b(?:down|slow|failing|crashing|broken|stuck|timing out|throwing|(?:take|have) a look|look into)\b|挂了|很慢|报错|超时|看看|看一下/,
  ],
];

const set = (words: string): Set<string> => new Set(words.split(' '));
const COMMON = set(
  'a about acked alert alerts an and any anything are at be been before by call can cause caused check cluster current currently diagnose diagnosis did do doc docs documentation dod does doing duty evidence explain find fire fired firing fix fixed for from get give going happen happened happening has have healthy history how i impact in incident incidents into investigate is issues it keep keeps last list look me mean month my namespace now of often ok okay on on-call oncall ongoing open our owns past playbook please previous problems progress resolve resolved right root rota runbook runbooks s seen service should show similar so sop status still system take team tell that the there this time to today tonight troubleshoot unresolved up update updates was we week were what when where which who why wiki with work working wrong yet you ' +
    '一直 系统 看看 最近 什么 为什么 为何 怎么 怎样 如何 这个 那个 一下 现在 今天 当前 目前 告警 事件 服务 状态 情况 进展 正常 哪些 有没有 没有 原因 诊断 排查 分析 影响 范围 多大 历史 记录 以前 之前 上次 类似 案例 发生 解决 处理 手册 文档 工作 原理 值班 恢复 结束 关闭 回事 怎么样 怎么办 问题 帮我 是谁 是什么 了吗 过吗',
);
const SYMPTOMS = set(
  'broken crash crashed crashing down error errors fail failed failing restarting slow stuck throwing timing out 500s 5xx 超时 报错 很慢 重启',
);
const MAX_TERMS = 12;

const PART = '[a-z0-9][a-z0-9.-]*';
const PATH = new RegExp(`(?<![\\w./:-])${PART}(?:/${PART}){1,2}`);
const IN_NAMESPACE = new RegExp(
  `^(?:diagnose|investigate|诊断) ?((?:${PART}/)?${PART}) (?:-n|in(?: namespace)?) (${PART})`,
);
const CLUSTER = new RegExp(`(?: on(?: cluster)? | cluster[ =]|集群 ?)(${PART})\\??$`);
const segmenter = new Intl.Segmenter('zh', { granularity: 'word' });

function extractTerms(text: string): string[] {
  const words = [...text.matchAll(/[a-z0-9][\w.-]*\w|\p{Script=Han}+/gu)].flatMap(([run]) =>
    /^\w/.test(run) ? [run] : Array.from(segmenter.segment(run), ({ segment }) => segment),
  );
  return [...new Set(words)].filter((word) => word.length > 1 && !COMMON.has(word)).slice(0, MAX_TERMS);
}

/** `known` is the kind of question, when that has been settled some other way. */
export function parseInquiry(given: string, known?: Inquiry['kind']): Inquiry | undefined {
  const text = given.toLowerCase();
  const [named = '', number] = INCIDENT_ID_PATTERN.exec(text) ?? [];
  const rest = text.replace(named, ' ').trim();
  const kind = known ?? (number && /^\??$/.test(rest) ? 'status' : CUES.find(([, cue]) => cue.test(text))?.[0]);
  if (!kind) return undefined;
  const [, name, namespace] = IN_NAMESPACE.exec(rest) ?? [];
  const path = name ? `${namespace}/${name}` : PATH.exec(rest)?.[0];
  const terms = extractTerms(rest);
  const names = terms.filter((term) => !SYMPTOMS.has(term));
  return {
    kind,
    incidentId: number && `INC-${number}`,
    names,
    terms,
    path,
    wantsFreshLook: FRESH_LOOK.test(text),
    cluster: path && CLUSTER.exec(rest)?.[1],
  };
}
