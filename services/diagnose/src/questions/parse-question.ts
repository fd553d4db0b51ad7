// Parses a question in English or Chinese. When in doubt, it treats the question as open-ended.
import { hasChinese } from '@dod/runtime';

export type ListableResourceKind =
  'Pod' | 'Node' | 'Deployment' | 'StatefulSet' | 'DaemonSet' | 'Service' | 'Namespace';
export type ResourceListFilter = 'all' | 'ready' | 'unready' | 'pending' | 'restarting';
export interface ResourceListQuery {
  kind: ListableResourceKind;
  filter: ResourceListFilter;
}

export interface ParsedQuestion {
  /** It asks what is wrong, or whether anything is. */
  isDiagnosis: boolean;
  /** It asks for a list, provided that each of `names` turns out to be a name. */
  listing: ResourceListQuery | undefined;
  /** The words outside the parser's vocabulary, which may be names of objects. */
  names: string[];
  /** Words that stand where only a name can. If nothing has that name, the answer says so. */
  namespace: string | undefined;
  subject: string | undefined;
  /** Such as `shop/cart` or `deployment/cart`. */
  path: string | undefined;
  /** It points back at an earlier question. */
  isFollowUp: boolean;
}

const MOST_NAMES = 30;
const NAME = '[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?';
const PATH = new RegExp(`(?<![\\w./:-])${NAME}(?:/${NAME}){1,2}`);

const VOCABULARY = new Set(
  `a about across all an and any anything app application apps are aren be being broken can cause causing check cluster
  clusters container containers count crash crashed crashes crashing crashloopbackoff crashlooping current currently
  daemonset daemonsets deployment deployments diagnose did do does down each error errors every everything exist fail
  failed failing fault faults fine fix for from get give go going happened happening has have health healthy here how i in
  investigate is isn issue issues it its k8s keep keeps kubernetes list look many matter me my namespace namespaces no
  node nodes not notready now ns number of ok okay on oom oomkilled our pending please pod pods problem problems prod
  production ready remediate repair restart restarted restarting restarts right root running s service services show slow something start
  starting state statefulset statefulsets status still stuck system t tell that the them there they this to today
  trouble troubleshoot unhealthy unready up us was we were what which why with won work working workload workloads wrong
  you`.split(/\s+/),
);
const CHINESE_VOCABULARY =
  /命名空间|容器组|有没有|不正常|不健康|[哪这]些|哪[个里]|多少|几个|列出|查看|查询|显示|看看|一下|一共|总共|当前|目前|现在|所有|全部|集群|节点|部署|服务|就绪|运行|正常|健康|异常|失败|问题|故障|重启|崩溃|等待|调度|状态|处于|是否|一直|帮我|[请我的有没未不在里中下个了吗呢是都还过正]/g;

const SYMPTOM =
  /\b(?:wrong|problems?|issues?|faults?|trouble\w*|crash\w*|fail\w*|broken|down|slow|stuck|pending|un(?:ready|healthy|available)|restart(?:s|ing|ed)|oom\w*|errors?|erroring|imagepull\w*|evicted|timing out|health\w*|ok|okay|status|diagnos\w+|investigate|going on|happen\w+|root cause|(?:not|\w+n't) (?:\S+ )?(?:ready|work\w*|run\w*|start\w*|respond\w*|reach\w*))\b|^(?:check|look at) |问题|故障|异常|崩溃|挂了|报错|出错|失败|重启|起不来|就绪|不可用|很慢|变慢|超时|卡住|怎么了|怎么回事|怎么样|正常|健康|状态|诊断|排查|根因|检查/;
const GENERAL =
  /^(?:how (?:do|does|to|can|should|would)\b|(?:please )?(?:write|translate|restart|delete|scale)\b|what(?: is|'s| are) (?!wrong|broken|failing|down|crashing|going|happening|up|not|unhealthy|causing|stuck|pending|the (?:\w+ )?(?:problem|issue|matter|status|state|cause|health)))|\b(?:mean|means|difference)\b|如何|怎样|什么是|什么意思|区别/;
const WHY = /\bwhy\b|\bwrong\b|\bcause|为什么|为啥|为何|原因|怎么/;
const WANTS_LIST =
  /^(?:please )?(?:which|what|list|show|get|how many|count|any|are|is there|do we have)\b|哪些|哪个|多少|几个|列出|查看|查询|显示|有没有|是否|都.*吗/;
const FOLLOW_UP = /\b(?:it|its|that|they|them|those|there\W*$)\b|^(?:and )?why\W*$|它|那个|那里|^为什么\W*$/;

const NOUNS: [ListableResourceKind, RegExp][] = [
  ['Pod', /\bpods\b|容器组|\p{Script=Han} ?pod\b/u],
  ['Deployment', /\bdeployments\b|部署|\p{Script=Han} ?deployment\b/u],
  ['StatefulSet', /\bstatefulsets\b/],
  ['DaemonSet', /\bdaemonsets\b/],
  ['Node', /\bnodes\b|节点/],
  ['Service', /\bservices\b|服务/],
  ['Namespace', /\bnamespaces\b|(?:哪些|多少个?|几个|所有的?|列出)命名空间/],
];
const FILTERS: [ResourceListFilter, RegExp][] = [
  ['pending', /\bpending\b|等待|调度/],
  ['restarting', /\b(?:restart|crash)|重启|崩溃/],
  [
    'unready',
    /\bnot\b|n't\b|\b(?:notready|unready|unhealthy|fail\w*|down|broken|stuck|problems?|issues?|errors?|faults?|trouble)\b|(?<!有)没|[未不]|异常|失败|问题|故障/,
  ],
  ['ready', /\b(?:ready|running|healthy|up|ok|okay)\b|就绪|运行|正常|健康/],
];
/** Conditions that a list cannot tell. */
const BEYOND_A_LIST =
  /\b(?:slow|oom\w*|today|was|were|which nodes? (?:is|are) \w+ on)\b|(?:not|n't) (?:pending|restart|crash|fail)/;

function parseListing(text: string): ResourceListQuery | undefined {
  const kinds = NOUNS.filter(([, noun]) => noun.test(text)).map(([kind]) => kind);
  const [kind] = kinds;
  const filter = FILTERS.find(([, cue]) => cue.test(text))?.[0] ?? 'all';
  const hasOtherChinese = hasChinese(text.replace(CHINESE_VOCABULARY, ''));
  if (!kind || !WANTS_LIST.test(text) || WHY.test(text) || BEYOND_A_LIST.test(text) || hasOtherChinese)
    return undefined;
  if (kinds.filter((one) => one !== 'Namespace').length > 1) return undefined;
  const canTell = kind === 'Pod' || filter === 'all' || (/ready/.test(filter) && !/Service|Namespace/.test(kind));
  return canTell ? { kind, filter } : undefined;
}

const patterns = (...sources: string[]): RegExp[] =>
  sources.map((one) => new RegExp(one.replace('@', `(${NAME})`), 'g'));
const NAMESPACE_PLACES = patterns(
  '(?:\\bnamespace|\\bns|-n|命名空间)[ =]?@',
  '(?<![\\w.-])@ ?(?:namespace\\b|命名空间)',
  '\\bin @',
);
const SUBJECT_PLACES = patterns(
  "\\b(?:why (?:is|are|does|did|was|won't|isn't|can't)|with|^diagnose|^investigate|^check|fix|repair|remediate|status of|^is) (?:the |my |our )?(?:pod |deployment |service |node )?@",
  '(?:^|为什么|为啥|诊断|排查|检查|修复|的) ?@(?![\\w.-]) ?(?=[\\u4e00-\\u9fff]|\\W*$)',
);

export const normalizeQuestion = (question: string): string =>
  question.normalize('NFKC').toLowerCase().replace(/[‘’]/g, "'").replace(/\s+/g, ' ').trim();

/** `known` are words that were already understood, such as the cluster's name. */
export function parseQuestion(question: string, known: string[] = []): ParsedQuestion {
  const text = normalizeQuestion(question);
  const isName = (word: string | undefined): word is string =>
    word !== undefined && !VOCABULARY.has(word) && !known.includes(word);
  const firstIn = (places: RegExp[]): string | undefined =>
    places.flatMap((place) => [...text.matchAll(place)].map(([, word]) => word)).find(isName);
  const words = [...new Set(text.match(new RegExp(NAME, 'g')))];
  const namespace = firstIn(NAMESPACE_PLACES);
  const subject = firstIn(SUBJECT_PLACES);
  const isFollowUp = FOLLOW_UP.test(text);
  return {
    isDiagnosis: (SYMPTOM.test(text) || (isFollowUp && WHY.test(text))) && !GENERAL.test(text),
    listing: parseListing(text),
    // These two are ordinary words, and also common names of namespaces.
    names: words.filter((word) => isName(word) || /^prod(?:uction)?$/.test(word)).slice(0, MOST_NAMES),
    namespace,
    subject: subject === namespace ? undefined : subject,
    path: PATH.exec(text)?.[0],
    isFollowUp,
  };
}
