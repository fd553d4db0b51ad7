// A question about a cluster that this dod-agent reads itself.
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import { investigate } from '@dod/investigation';
import { type Hit, labelOf } from '@dod/knowledge';
import { isSure, type Responder, sectionOf } from '@dod/reasoning';
import { messageOf, withTimeout } from '@dod/runtime';
import { hasRole } from '@dod/teams';
import { runbookSource } from '@dod/tools';
import { type Access, BUDGET_MS, canRead } from '../access.ts';
import type { Dependencies } from '../dependencies.ts';
import type { OpenToolbox } from '../tools.ts';
import { NO_CLUSTER } from '../words.ts';
import { listed, listingFor, pathOf, reported } from './by-code.ts';
import { consult, withCode } from './by-model.ts';
import { asksForKnowledge, fromPassages, passagesFor, suits } from './knowledge.ts';
import { type List, listsOf, type Place, placeOf, type Scope, scopeAt } from './placing.ts';
import { type Reading, readQuestion } from './reading.ts';
import { fromCode, spoken, type Turn } from './turn.ts';
import * as words from './words.ts';

const SCOPE_HEADING = 'The cluster and the place that the question seems to be about';

interface Means {
  access: Access;
  openToolbox: OpenToolbox;
  respond: Responder | undefined;
}

interface FirstLook {
  scope: Scope;
  /** Undefined for an open question. */
  answer?: Answer;
  /** A model could add nothing. */
  isFinal?: boolean;
  /** What `answer` is made of, when it comes from the knowledge base. */
  passages?: Hit[];
}

/** What the fields name, or else the question, or else the latest question before it that named something. */
async function placeOfTurn({ target, namespace, history }: Turn, reading: Reading, list: List): Promise<Place> {
  if (target) return { scope: scopeAt(target), matched: reading.names };
  const place = await placeOf(reading, namespace, list);
  if (place.matched.length > 0 || place.doubt || !reading.isFollowUp) return place;
  for (const { question } of history.toReversed()) {
    const { scope, matched } = await placeOf(readQuestion(question), namespace, list);
    if (matched.length > 0) return { scope, matched: [] };
  }
  return place;
}

async function lookByCode(
  { redact }: Dependencies,
  { access, respond }: Means,
  cluster: ClusterConfig,
  turn: Turn,
  reading: Reading,
): Promise<FirstLook> {
  const { language, signal } = turn;
  const opened = access(cluster, withTimeout(signal, BUDGET_MS));
  let failure = '';
  const list = listsOf(opened.source, opened.budget, (error) => void (failure = redact(messageOf(error))));
  const place = await placeOfTurn(turn, reading, list);
  const { scope, doubt, matched } = place;
  const listing = turn.target ? undefined : listingFor(reading, place);
  turn.step(words.looking(pathOf(scope))[language]);
  const isDiagnosis = reading.isDiagnosis || turn.target !== undefined;
  if (doubt && (isDiagnosis || reading.listing)) return { scope, answer: fromCode(turn, 'unanswered', [doubt]) };
  if (listing) return { scope, answer: await listed(turn, listing, scope, list, () => failure, []), isFinal: true };
  if (!isDiagnosis && !(turn.mode === 'ask' && pathOf(scope) && !doubt)) return { scope };

  const context = turn.isForwarded ? turn.cluster : opened.context;
  const { report } = await investigate({ ...opened, context, scope, language });
  const answer = reported(turn, cluster.name, scope, report, isDiagnosis || respond ? [] : [words.INSTEAD]);
  // Whoever follows up on a report wants more than the same report.
  const isFollowUp = reading.isFollowUp && turn.history.length > 0 && matched.length === 0;
  return { scope, answer, isFinal: reading.isDiagnosis && !isFollowUp && isSure(report) };
}

async function askModel(
  { access, openToolbox }: Means,
  respond: Responder,
  turn: Turn,
  { cluster, isReadable }: { cluster: ClusterConfig; isReadable: boolean },
  { scope, answer, passages = [] }: FirstLook,
): Promise<Answer> {
  const toolbox = await openToolbox({
    cluster,
    source: isReadable ? access(cluster, AbortSignal.any([turn.signal, turn.deadline])).source : undefined,
    namespace: scope.namespace,
    team: turn.team,
    withoutNodeCommands: !hasRole(turn.by, 'operator'),
  });
  const guides = passages.map((hit) => {
    const raw = `${labelOf(hit)}\n${hit.text}`;
    return sectionOf(toolbox.archive.add({ source: runbookSource(hit), raw, summary: raw }));
  });
  const byCode =
    answer &&
    guides.length === 0 &&
    toolbox.archive.add({ source: 'dod-agent', raw: answer.answer, summary: answer.answer });
  const response = await consult(respond, turn, {
    purpose: turn.mode,
    known: [
      { heading: SCOPE_HEADING, text: [cluster.name, pathOf(scope)].filter(Boolean).join(': ') },
      ...(byCode ? [{ ...sectionOf(byCode), weight: 2 }] : []),
      ...guides,
    ],
    commands: answer?.report?.recommendations.flatMap(({ command }) => command ?? []) ?? [],
    toolbox,
  });
  return withCode(turn, response, answer, toolbox.unavailable);
}

/** The knowledge base goes first for a question that asks for it, and otherwise takes what the cluster leaves open. */
async function lookFirst(
  turn: Turn,
  atCluster: () => Promise<FirstLook>,
  search: () => Promise<Hit[]>,
): Promise<FirstLook> {
  const asked = asksForKnowledge(turn) && !turn.remediate ? await search() : undefined;
  if (asked?.length)
    return { scope: { namespace: turn.namespace }, answer: fromPassages(turn, asked), passages: asked };
  const look = await atCluster();
  if (asked || (look.answer && look.answer.status !== 'unanswered')) return look;
  const passages = (await search()).filter((hit) => suits(turn, hit, look.answer));
  return passages.length > 0 ? { ...look, answer: fromPassages(turn, passages, look.answer), passages } : look;
}

export async function answerHere(
  dependencies: Dependencies,
  means: Means,
  cluster: ClusterConfig,
  turn: Turn,
): Promise<Answer> {
  const read = readQuestion(turn.question, [cluster.name.toLowerCase(), turn.cluster?.toLowerCase() ?? '']);
  const reading = turn.remediate ? { ...read, isDiagnosis: true, listing: undefined } : read;
  const isReadable = canRead(cluster, dependencies.kubeconfig);
  const needsCluster = reading.isDiagnosis || reading.listing;
  const scope = { namespace: turn.namespace };
  const lookAtCluster = async (): Promise<FirstLook> => {
    if (isReadable) return lookByCode(dependencies, means, cluster, turn, reading);
    return needsCluster ? { scope, answer: fromCode(turn, 'unanswered', [NO_CLUSTER]) } : { scope };
  };
  const look = await lookFirst(turn, lookAtCluster, () => passagesFor(dependencies, cluster.name, turn));
  if (means.respond && !look.isFinal) return askModel(means, means.respond, turn, { cluster, isReadable }, look);
  return spoken(turn, look.answer ?? fromCode(turn, 'unanswered', [words.NEEDS_MODEL, words.NOTHING_KNOWN]));
}
