// Parses what a message asks of a procedure, by rules and without side effects.

import type { AvailableProcedure, RunDraft } from '@dod/events';
import { getFlowsByIntent, listStrategies, type Skill } from '@dod/procedures';
import { parseMessage } from '@dod/questions';
import { hasChinese } from '@dod/runtime';
import { parseParameterValues, removeSecrets } from './parameter-values.ts';
import { buildPhraseRegExp, normaliseRunMessage, REMOVED_TEXT_MARKER } from './phrase-matching.ts';

export interface RunRequestIntent {
  kind: 'ask';
  offer: AvailableProcedure;
  /** Undefined when the rules cannot tell the intent, and a model must. */
  intent: string | undefined;
  strategy: string | undefined;
  isPreview: boolean;
  /** The words that may hold values, with no secret among them. */
  rest: string;
  hadSecret: boolean;
  /** The earlier, incomplete request that this message adds to. */
  draft?: RunDraft;
}

export type ProcedureIntent =
  | RunRequestIntent
  | { kind: 'list'; offers: AvailableProcedure[] }
  | { kind: 'usage' | 'secret' | 'doubt'; offer: AvailableProcedure }
  | { kind: 'drop' };

const LIST = /^(?:(?:list|show)(?: the| all)? )?(?:procedures|sops)$|^(?:有哪些|列出)(?:流程|sop)\??$/i;
const USAGE =
  /\b(?:usage|how (?:do|can|should|to)\b|(?<!(?:n't|not) )(?:generate|write|edit|modify) .{0,30}script)|^help (?!me)|用法|怎么用|怎[么样](?=部署|回滚)|如何|使用说明|(?<![不别]|不[要用])(?:生成|修改|写).{0,12}脚本/i;
/** A script cannot run without a configuration file, so such a request is answered with the usage. */
const NO_CONFIG_FILE =
  /\b(?:no|without(?: writing)?(?: an?y?)?) config(?:uration)? file|不要?(?:落地|落盘|写|生成).{0,4}配置/i;
const DEPLOY_SCRIPT =
  /deploy\.(?:sh|ps1)|deploy(?:ment)? script|script usage|部署脚本|脚本的?用法|^(?:帮我|请)?生成脚本$/i;
const PREVIEW =
  /(?<![\w./-])(?:preview|dry[- ]?run|plan (?:for|to|of)|(?:don'?t|do not|without) (?:actually )?(?:(?:run|execut)\w*|(?:touch|chang)\w* (?:anything|(?:the )?environment)))(?![\w/-])|先?(?:不要?|别)(?:直接|真的)?[动碰改]环境|预演|预览|(?:部署)?计划|先?不要?(?:真的|实际)?执行/gi;
const SCRIPT_ONLY =
  /\b(?:(?:without|no|don'?t use) mcp|(?:with|using|via|by) (?:the )?scripts?(?![\w-])|offline)\b|不要?使?用 ?mcp|[全纯用]脚本|脚本模式|离线(?:脚本)?/i;
const ONLINE =
  /(?<![\w./-])(?:mcp|hybrid|(?:don'?t|do not) (?:generate|write) (?:a |any )?scripts?)(?![\w/-])|混合|在线执行|(?:不[要用]?|别)生成脚本/gi;
const STRATEGY_WORDS: [RegExp, string][] = [
  [SCRIPT_ONLY, 'script'],
  [ONLINE, 'mcp'],
  [/\brehears\w+|演练/i, 'fake'],
];
const LEAD_IN =
  /^(?:[ ,;:/]|(?:please|pls|hi|hey|ok|now|just|(?:can|could|would) you|i(?: want| need|'d like| would like) to|we need to|let'?s|help me|go ahead and|run|start|execute|do|query|list|show|get|check|which|what are|me|the|an?|all|of|procedure|sop|don'?t|do not|never)\b)*$/i;
const POLITE = /^(?:(?:can|could|would) you|which|what are)\b|哪些/i;
const QUESTION = /\?(?!\w)|[吗呢]|什么|为啥|怎么|是否|多少|谁/;
const REPORT =
  /(?<![\w./-])(?:fail(?:s|ed|ing|ure)?|stuck|broken?|crash\w*|slow|status|history|was|went|why)(?![\w/-])|失败|卡住|报错|异常|状态|历史|进度|告警|最近|上次|之后|[过了]$/i;
const DOUBT =
  /(?<![\w./-])(?:not|never|dont|except|excluding|but|without|skip|unless|if|when|after|until|later|tomorrow|tonight|maybe)(?![\w/-])|n't\b|\b\d{1,2}(?::\d\d|\s?[ap]m)\b(?![\w:])|不[要用能得许准]|[先暂]不|禁止|勿|别|除了|除外|排除|跳过|如果|明天|今晚|稍后/i;
const OF_A_CLUSTER =
  /\b(?:pods?|namespaces?|services?|ingress|cluster|kubectl|k8s|kubernetes|inc-?\d+)\b|deployment\/|命名空间|集群/i;
const INQUIRY = /^(?:list|show|get|describe|how|what|why|who|is|are)\b/i;
const DROP = /^(?:cancel|no|stop|never ?mind|forget it|abort|取消|算了|不用了)$/i;
const GO = /^(?:yes|go|go ahead|(?:run|do|deploy)(?: it)?|confirm|执行|开始|部署|确认)吧?$/i;

/** Takes out the words that say how to run, which would otherwise pass for values or doubts. */
function extractRunOptions(skill: Skill, text: string): Pick<RunRequestIntent, 'strategy' | 'isPreview' | 'rest'> {
  const names = listStrategies(skill);
  const ways = [
    ...names.map((name): [RegExp, string] => [buildPhraseRegExp([name]), name]),
    ...STRATEGY_WORDS.map(([words, part]) => [words, names.find((name) => name.includes(part))] as const),
  ];
  const [words, strategy] = ways.find(([pattern, name]) => name && text.search(pattern) >= 0) ?? [];
  const shorter = words ? text.replace(words, REMOVED_TEXT_MARKER) : text;
  const rest = shorter.replace(PREVIEW, REMOVED_TEXT_MARKER);
  return { strategy, isPreview: rest !== shorter, rest };
}

function parseNewRequest(offer: AvailableProcedure, whole: string, isSetUp: boolean): ProcedureIntent | undefined {
  const { skill } = offer;
  const { text, hadSecret } = removeSecrets(skill, whole, true);
  const { rest, ...how } = extractRunOptions(skill, text);
  const name = buildPhraseRegExp([skill.name]).exec(rest);
  // "pam deploy" is the name, and the PAM of "deploy PAM Node" is a value that only hints at it.
  const isHinted = skill.verbs.length > 0 && buildPhraseRegExp(skill.name.split('-').slice(0, 1)).test(text);
  const unnamed = name ? rest.replace(name[0], REMOVED_TEXT_MARKER) : rest;
  const [verb] = Object.entries(getFlowsByIntent(skill))
    .flatMap(([intent, { verbs }]) => {
      const match = buildPhraseRegExp(name ? [...verbs, intent] : verbs).exec(unnamed);
      return match ? { intent, at: match.index, words: match[0] } : [];
    })
    .sort((a, b) => a.at - b.at);
  if (USAGE.test(text) || (verb && NO_CONFIG_FILE.test(text))) {
    const isMeant = name || isHinted || (isSetUp && DEPLOY_SCRIPT.test(text));
    return isMeant ? { kind: 'usage', offer } : undefined;
  }
  if (!name && !isHinted && !(verb && isSetUp && !OF_A_CLUSTER.test(text))) return undefined;
  if (REPORT.test(rest) || (QUESTION.test(rest) && !POLITE.test(rest))) return undefined;

  const asking = { kind: 'ask', offer, ...how, hadSecret } as const;
  const at = Math.min(name?.index ?? Infinity, verb?.at ?? Infinity);
  const lead = unnamed.slice(0, at);
  const isChinese = hasChinese(lead + (verb?.words ?? ''));
  if (at === Infinity || !(isChinese || LEAD_IN.test(lead))) {
    if (DOUBT.test(rest) || !isHinted) return undefined;
    if (how.isPreview) return { ...asking, intent: skill.intent, rest };
    return isSetUp && Object.keys(parseParameterValues(skill, rest).values).length > 1
      ? { ...asking, intent: undefined, rest }
      : undefined;
  }
  if (DOUBT.test(rest)) return { kind: 'doubt', offer };
  const after = isChinese ? unnamed : unnamed.slice(at);
  const values = verb ? after.replace(verb.words, REMOVED_TEXT_MARKER) : after;
  return { ...asking, intent: verb?.intent ?? skill.intent, rest: values };
}

function parseFollowUp(offer: AvailableProcedure, whole: string, draft: RunDraft): ProcedureIntent | undefined {
  if (DROP.test(whole)) return { kind: 'drop' };
  const { text, hadSecret } = removeSecrets(offer.skill, whole, true);
  const { rest, strategy = draft.strategy, isPreview } = extractRunOptions(offer.skill, text);
  const asking = { kind: 'ask', offer, draft, intent: draft.intent, strategy, hadSecret } as const;
  if (GO.test(whole)) return { ...asking, isPreview: false, rest: '' };
  const { values, errors, unassigned } = parseParameterValues(offer.skill, rest);
  const isNamed = hadSecret || rest !== text || Object.keys(values).length + errors.length > 0;
  const isAnswer =
    unassigned.length > 0 &&
    unassigned.length <= 3 &&
    !INQUIRY.test(text) &&
    parseMessage(text, false).kind === 'unknown';
  const isElse = QUESTION.test(rest) || (!isNamed && !isAnswer);
  if (isElse && !hadSecret) return undefined;
  return { ...asking, isPreview: isPreview || draft.isPreview, rest: DOUBT.test(rest) ? '' : rest };
}

/** `setUp` are the procedures that the configuration lists. A bare verb such as "deploy" means only one of those. */
export function parseProcedureIntent(
  given: string,
  offers: AvailableProcedure[],
  setUp: string[],
  draft?: RunDraft,
): ProcedureIntent | undefined {
  const text = normaliseRunMessage(given);
  if (LIST.test(text)) return { kind: 'list', offers };
  const drafted = offers.find(({ skill }) => skill.name === draft?.procedure);
  const added = drafted && draft && parseFollowUp(drafted, text, draft);
  if (added && GO.test(text)) return added;
  const opened = offers.flatMap((offer) => parseNewRequest(offer, text, setUp.includes(offer.skill.name)) ?? []);
  // One that is named goes before one whose verb was used, and a certain one before a guess.
  const isSure = (parsed: ProcedureIntent): boolean => parsed.kind !== 'ask' || parsed.intent !== undefined;
  const named = opened.find((parsed) => 'offer' in parsed && buildPhraseRegExp([parsed.offer.skill.name]).test(text));
  const parsed = named ?? opened.find(isSure) ?? added ?? opened[0];
  const exposed = offers.find(({ skill }) => removeSecrets(skill, text, false).hadSecret && !QUESTION.test(text));
  return parsed ?? (exposed && { kind: 'secret', offer: exposed });
}
