import { consultRecord, isRecordQuery, type RecordContext } from '@dod/answers';
import type { ProgressStream } from '@dod/bus';
import { isClusterConfigured, isValidNamespaceName } from '@dod/cluster';
import type { ClusterConfig } from '@dod/config';
import { type Answer, type AnswerProgress, type QuestionPayload, redactQuestion } from '@dod/events';
import { asksAllClusters, formatPlace, INCIDENT_ID_PATTERN } from '@dod/questions';
import { createQuestionResponder } from '@dod/reasoning';
import { errorText, Outage, Refusal } from '@dod/runtime';
import { createOnCallOverrideReader, runAndAuditRefusal } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import pLimit from 'p-limit';
import type { ClusterOpener } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { peerDidNotAnswerMessage } from '../messages.ts';
import { askPeer } from '../peers/ask.ts';
import type { ToolboxFactory } from '../toolbox-factory.ts';
import { answerLocally } from './answer-locally.ts';
import { askAllClusters, type ClusterAsker, type ClusterReply, getClusterReply } from './ask-across-clusters.ts';
import { parseTargetPath } from './cluster-names.ts';
import { appendFixOffer } from './fix-offer.ts';
import { ASKING_ALL_CLUSTERS_MESSAGE, invalidNamespaceMessage } from './messages.ts';
import { askClustersChosenByModel } from './model-chosen-clusters.ts';
import {
  beginQuestionTurn,
  buildRecordAnswer,
  buildRuleAnswer,
  type QuestionTurn,
  streamAnswer,
} from './question-turn.ts';
import { listClusters, requireCluster, selectCluster } from './select-cluster.ts';
import { ALL_CLUSTERS, openServiceSources } from './service-sources.ts';

/** Questions that read a cluster or use a model at once. Waiting for a peer takes no place, so peers cannot deadlock. */
const AT_ONCE = 8;
/** The most questions that may be running or queued. */
const MOST_OPEN = 32;

type Answerer = (request: QuestionPayload, stream: ProgressStream<AnswerProgress>) => Promise<Answer>;

/** A question about the record reads a cluster only to check its names, which takes there being just one. */
function selectRecordCluster(members: ClusterConfig[]): ClusterConfig {
  const [only, another] = members.filter(({ peer }) => !peer);
  return only && !another ? only : ALL_CLUSTERS;
}

export function createQuestionHandler(
  dependencies: Dependencies,
  access: ClusterOpener,
  openToolbox: ToolboxFactory,
): Answerer {
  const { config, store, log, redact, kubeconfig, models, clock } = dependencies;
  const respond = models && createQuestionResponder({ config, models });
  const members = listClusters(config, isClusterConfigured(kubeconfig));
  const limit = pLimit(AT_ONCE);
  const duty = createOnCallLookup(config, clock, log, createOnCallOverrideReader(store));
  const openRecord = ({ language }: QuestionTurn): RecordContext => ({ store, config, clock, duty, language });
  let open = 0;

  const askCluster: ClusterAsker = async (cluster, turn) => {
    if (cluster.peer) return streamAnswer(turn, await askPeer(cluster.peer, cluster.name, turn, redact));
    return limit(() => {
      turn.signal.throwIfAborted();
      const services = { access, openToolbox, respond, record: openRecord(turn) };
      return answerLocally(openServiceSources(dependencies, services, cluster, turn), turn);
    });
  };

  /** Refuses at once what cannot be asked, and otherwise gives the work to be done. */
  async function prepare(turn: QuestionTurn, isFixRequired: boolean): Promise<() => Promise<Answer>> {
    const { namespace, target, federation } = turn;
    if (namespace && !isValidNamespaceName(namespace)) throw new Refusal('invalid', invalidNamespaceMessage(namespace));
    if (target) parseTargetPath(target);
    const { interpretation, answer: recorded } = await consultRecord(openRecord(turn), turn);
    if (recorded && !(target ?? federation ?? turn.cluster) && !isFixRequired)
      return async () => streamAnswer(turn, buildRecordAnswer(turn, recorded));
    const isListing = isRecordQuery(interpretation.query) && !turn.remediate;
    if (federation) {
      const all = isListing ? [ALL_CLUSTERS, ...members.filter(({ peer }) => peer)] : members;
      const names = federation.clusters ?? (turn.cluster ? [turn.cluster] : undefined);
      const clusters = names ? [...new Set(names.map((name) => requireCluster(members, name)))] : all;
      const replyFrom = (cluster: ClusterConfig, question = turn.question): Promise<ClusterReply> =>
        getClusterReply(
          askCluster,
          cluster,
          { ...turn, question, cluster: cluster.name || undefined },
          clusters.length,
        );
      if (federation.routing === 'fanout' || isListing) return () => askAllClusters(turn, clusters, replyFrom);
      if (respond) return () => askClustersChosenByModel(dependencies, respond, turn, clusters, replyFrom);
      return () =>
        askAllClusters(
          turn,
          clusters,
          replyFrom,
          streamAnswer(turn, buildRuleAnswer(turn, 'partial', [ASKING_ALL_CLUSTERS_MESSAGE])).answer,
        );
    }
    const located = { ...turn, subject: { place: interpretation.place } };
    const cluster = isListing && !turn.cluster ? selectRecordCluster(members) : selectCluster(config, members, located);
    const { incidentId, ...place } = interpretation.place;
    const question = turn.question.replace(INCIDENT_ID_PATTERN, formatPlace(place));
    const forPeer = incidentId ? { ...turn, question, subject: { place } } : turn;
    return async () => {
      const answered = await askCluster(cluster, cluster.peer ? forPeer : turn).catch((error: unknown) => {
        if (!cluster.peer) throw error;
        const why = peerDidNotAnswerMessage(cluster.name, errorText(error));
        return streamAnswer(turn, buildRuleAnswer(turn, 'unanswered', [why], { unanswered: [cluster.name] }));
      });
      const offered = await appendFixOffer(dependencies, turn, cluster, answered);
      if (members.length === 1 || isListing) return offered;
      const { subject } = offered;
      return { ...offered, subject: { ...subject, place: { ...subject?.place, cluster: cluster.name || undefined } } };
    };
  }

  async function answer(turn: QuestionTurn, isFixRequired: boolean): Promise<Answer> {
    const { by, mode, question, cluster, namespace, federation } = turn;
    const details = { mode, question, cluster, namespace, federation };
    const entry = { actor: by.name, action: 'question.ask', details };
    const work = await runAndAuditRefusal(store, entry, () => prepare(turn, isFixRequired));
    await store.transaction(async (tx) => tx.audit(entry));
    const answered = federation ? await appendFixOffer(dependencies, turn, undefined, await work()) : await work();
    turn.signal.throwIfAborted();
    const { status, answeredBy, grounded, usage } = answered;
    log.info({ by: by.name, mode, status, answeredBy, grounded, ...usage }, 'answered a question');
    return answered;
  }

  return async (request, stream) => {
    if (open >= MOST_OPEN)
      throw new Outage(`${MOST_OPEN} questions are being answered already. Ask again in a moment.`);
    open++;
    try {
      const isFederated = !request.cluster && !request.isForwarded && asksAllClusters(request.question);
      const federation = request.federation ?? (isFederated ? { routing: 'fanout' as const } : undefined);
      const asked = { ...request, ...redactQuestion(request, redact), federation };
      return await answer(beginQuestionTurn(asked, config, stream), request.remediate === true);
    } catch (error) {
      if (stream.signal.aborted) log.info({ by: request.by.name }, 'a question was cancelled');
      throw error;
    } finally {
      open--;
    }
  };
}
