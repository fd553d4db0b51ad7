// A question about a cluster that this dod-agent reads itself.
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import { investigate } from '@dod/investigation';
import { formatPassageTitle, type SearchHit } from '@dod/knowledge';
import { hasConfidentFinding, observationToSection, type QuestionResponder } from '@dod/reasoning';
import { combineSignalWithTimeout, errorMessage } from '@dod/runtime';
import { hasRole } from '@dod/teams';
import { runbookSourceName } from '@dod/tools';
import { CLUSTER_READ_TIMEOUT_MS, type ClusterOpener, canReadCluster } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { NO_CLUSTER_MESSAGE } from '../messages.ts';
import type { ToolboxFactory } from '../toolbox-factory.ts';
import { answerWithPassages, asksForKnowledge, findPassages, isPassageRelevant } from './knowledge-answers.ts';
import * as messages from './messages.ts';
import { addRuleAnswer, streamModelAnswer } from './model-answers.ts';
import { type ParsedQuestion, parseQuestion } from './parse-question.ts';
import { buildRuleAnswer, type QuestionTurn, streamAnswer } from './question-turn.ts';
import {
  createCachedLister,
  type InvestigationScope,
  type ObjectLister,
  parseTargetPath,
  type ResolvedScope,
  resolveScope,
} from './resolve-scope.ts';
import { answerWithReport, answerWithResourceList, formatScope, resolveResourceListQuery } from './rule-answers.ts';

const SCOPE_HEADING = 'The cluster and the place that the question seems to be about';

interface AnswerContext {
  access: ClusterOpener;
  openToolbox: ToolboxFactory;
  respond: QuestionResponder | undefined;
}

interface RuleResult {
  scope: InvestigationScope;
  /** Undefined for an open question. */
  answer?: Answer;
  /** A model could add nothing. */
  isFinal?: boolean;
  /** What `answer` is made of, when it comes from the knowledge base. */
  passages?: SearchHit[];
}

/** What the fields name, or else the question, or else the latest question before it that named something. */
async function resolveTurnScope(
  turn: QuestionTurn,
  parsed: ParsedQuestion,
  list: ObjectLister,
): Promise<ResolvedScope> {
  const { target, namespace, history } = turn;
  if (target) return { scope: parseTargetPath(target), matched: parsed.names };
  const place = await resolveScope(parsed, namespace, list);
  if (place.matched.length > 0 || place.problem || !parsed.isFollowUp) return place;
  for (const { question } of history.toReversed()) {
    const { scope, matched } = await resolveScope(parseQuestion(question), namespace, list);
    if (matched.length > 0) return { scope, matched: [] };
  }
  return place;
}

async function answerByRules(
  { redact }: Dependencies,
  { access, respond }: AnswerContext,
  cluster: ClusterConfig,
  turn: QuestionTurn,
  parsed: ParsedQuestion,
): Promise<RuleResult> {
  const { language, signal } = turn;
  const opened = access(cluster, combineSignalWithTimeout(signal, CLUSTER_READ_TIMEOUT_MS));
  let failure = '';
  const list = createCachedLister(
    opened.source,
    opened.budget,
    (error) => void (failure = redact(errorMessage(error))),
  );
  const place = await resolveTurnScope(turn, parsed, list);
  const { scope, problem: doubt, matched } = place;
  const listing = turn.target ? undefined : resolveResourceListQuery(parsed, place);
  turn.step(messages.lookingAtMessage(formatScope(scope))[language]);
  const isDiagnosis = parsed.isDiagnosis || turn.target !== undefined;
  if (doubt && (isDiagnosis || parsed.listing)) return { scope, answer: buildRuleAnswer(turn, 'unanswered', [doubt]) };
  if (listing)
    return {
      scope,
      answer: await answerWithResourceList(turn, listing, scope, list, () => failure, []),
      isFinal: true,
    };
  if (!isDiagnosis && !(turn.mode === 'ask' && formatScope(scope) && !doubt)) return { scope };

  const context = turn.isForwarded ? turn.cluster : opened.context;
  const { report } = await investigate({ ...opened, context, scope, language });
  const preface = isDiagnosis || respond ? [] : [messages.DIAGNOSIS_INSTEAD_MESSAGE];
  const answer = answerWithReport(turn, cluster.name, scope, report, preface);
  // Whoever follows up on a report wants more than the same report.
  const isFollowUp = parsed.isFollowUp && turn.history.length > 0 && matched.length === 0;
  return { scope, answer, isFinal: parsed.isDiagnosis && !isFollowUp && hasConfidentFinding(report) };
}

async function askModel(
  { access, openToolbox }: AnswerContext,
  respond: QuestionResponder,
  turn: QuestionTurn,
  { cluster, isReadable }: { cluster: ClusterConfig; isReadable: boolean },
  { scope, answer, passages = [] }: RuleResult,
): Promise<Answer> {
  const toolbox = await openToolbox({
    cluster,
    source: isReadable ? access(cluster, AbortSignal.any([turn.signal, turn.deadline])).source : undefined,
    namespace: scope.namespace,
    team: turn.team,
    withoutNodeCommands: !hasRole(turn.by, 'operator'),
  });
  const guides = passages.map((hit) => {
    const raw = `${formatPassageTitle(hit)}\n${hit.text}`;
    return observationToSection(toolbox.archive.add({ source: runbookSourceName(hit), raw, summary: raw }));
  });
  const byCode =
    answer &&
    guides.length === 0 &&
    toolbox.archive.add({ source: 'dod-agent', raw: answer.answer, summary: answer.answer });
  const response = await streamModelAnswer(respond, turn, {
    purpose: turn.mode,
    known: [
      { heading: SCOPE_HEADING, text: [cluster.name, formatScope(scope)].filter(Boolean).join(': ') },
      ...(byCode ? [{ ...observationToSection(byCode), weight: 2 }] : []),
      ...guides,
    ],
    commands: answer?.report?.recommendations.flatMap(({ command }) => command ?? []) ?? [],
    toolbox,
  });
  return addRuleAnswer(turn, response, answer, toolbox.unavailable);
}

/** The knowledge base goes first for a question that asks for it, and otherwise takes what the cluster leaves open. */
async function answerWithoutModel(
  turn: QuestionTurn,
  atCluster: () => Promise<RuleResult>,
  search: () => Promise<SearchHit[]>,
): Promise<RuleResult> {
  const asked = asksForKnowledge(turn) && !turn.remediate ? await search() : undefined;
  if (asked?.length)
    return { scope: { namespace: turn.namespace }, answer: answerWithPassages(turn, asked), passages: asked };
  const result = await atCluster();
  if (asked || (result.answer && result.answer.status !== 'unanswered')) return result;
  const passages = (await search()).filter((hit) => isPassageRelevant(turn, hit, result.answer));
  return passages.length > 0
    ? { ...result, answer: answerWithPassages(turn, passages, result.answer), passages }
    : result;
}

export async function answerLocally(
  dependencies: Dependencies,
  context: AnswerContext,
  cluster: ClusterConfig,
  turn: QuestionTurn,
): Promise<Answer> {
  const read = parseQuestion(turn.question, [cluster.name.toLowerCase(), turn.cluster?.toLowerCase() ?? '']);
  const parsed = turn.remediate ? { ...read, isDiagnosis: true, listing: undefined } : read;
  const isReadable = canReadCluster(cluster, dependencies.kubeconfig);
  const needsCluster = parsed.isDiagnosis || parsed.listing;
  const scope = { namespace: turn.namespace };
  const lookAtCluster = async (): Promise<RuleResult> => {
    if (isReadable) return answerByRules(dependencies, context, cluster, turn, parsed);
    return needsCluster ? { scope, answer: buildRuleAnswer(turn, 'unanswered', [NO_CLUSTER_MESSAGE]) } : { scope };
  };
  const result = await answerWithoutModel(turn, lookAtCluster, () => findPassages(dependencies, cluster.name, turn));
  if (context.respond && !result.isFinal)
    return askModel(context, context.respond, turn, { cluster, isReadable }, result);
  const whyUnanswered = [messages.NEEDS_MODEL_MESSAGE, messages.NO_KNOWLEDGE_MATCH_MESSAGE];
  return streamAnswer(turn, result.answer ?? buildRuleAnswer(turn, 'unanswered', whyUnanswered));
}
