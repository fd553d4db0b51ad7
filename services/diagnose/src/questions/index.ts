import type { ProgressStream } from '@dod/bus';
import { isClusterConfigured, isValidNamespaceName } from '@dod/cluster';
import type { ClusterConfig } from '@dod/config';
import { type Answer, type AnswerProgress, type QuestionPayload, redactQuestion } from '@dod/events';
import { createQuestionResponder } from '@dod/reasoning';
import { errorMessage, Outage, Refusal } from '@dod/runtime';
import { runAndAuditRefusal } from '@dod/store';
import pLimit from 'p-limit';
import type { ClusterOpener } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import { peerDidNotAnswerMessage } from '../messages.ts';
import { askPeer } from '../peers/ask.ts';
import type { ToolboxFactory } from '../toolbox-factory.ts';
import { answerLocally } from './answer-locally.ts';
import { askAllClusters, type ClusterAsker, type ClusterReply, getClusterReply } from './ask-across-clusters.ts';
import { appendFixOffer } from './fix-offer.ts';
import { ASKING_ALL_CLUSTERS_MESSAGE, invalidNamespaceMessage } from './messages.ts';
import { askClustersChosenByModel } from './model-chosen-clusters.ts';
import { answerOpenIncidents, type OpenIncidentsQuery, parseOpenIncidentsQuery } from './open-incidents.ts';
import { beginQuestionTurn, buildRuleAnswer, type QuestionTurn, streamAnswer } from './question-turn.ts';
import { parseTargetPath } from './resolve-scope.ts';
import { listClusters, requireCluster, selectCluster } from './select-cluster.ts';

/** Questions that read a cluster or use a model at once. Waiting for a peer takes no place, so peers cannot deadlock. */
const AT_ONCE = 8;
/** The most questions that may be running or queued. */
const MOST_OPEN = 32;

type Answerer = (request: QuestionPayload, stream: ProgressStream<AnswerProgress>) => Promise<Answer>;

/** Incidents may be about any cluster, listed or not, so a list of them is narrowed only on request. */
const ALL_CLUSTERS: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

const parseIncidentQuery = ({ target, remediate, question }: QuestionTurn): OpenIncidentsQuery | undefined =>
  target || remediate ? undefined : parseOpenIncidentsQuery(question);

export function createQuestionHandler(
  dependencies: Dependencies,
  access: ClusterOpener,
  openToolbox: ToolboxFactory,
): Answerer {
  const { config, store, log, redact, kubeconfig, models } = dependencies;
  const respond = models && createQuestionResponder({ config, models });
  const members = listClusters(config, isClusterConfigured(kubeconfig));
  const limit = pLimit(AT_ONCE);
  let open = 0;

  const askCluster: ClusterAsker = async (cluster, turn) => {
    if (cluster.peer) return streamAnswer(turn, await askPeer(cluster.peer, cluster.name, turn, redact));
    const wanted = parseIncidentQuery(turn);
    if (wanted) return streamAnswer(turn, await answerOpenIncidents(dependencies, cluster, turn, wanted));
    return limit(() => {
      turn.signal.throwIfAborted();
      return answerLocally(dependencies, { access, openToolbox, respond }, cluster, turn);
    });
  };

  /** Refuses at once what cannot be asked, and otherwise gives the work to be done. */
  function prepare(turn: QuestionTurn): () => Promise<Answer> {
    const { namespace, target, federation } = turn;
    if (namespace && !isValidNamespaceName(namespace)) throw new Refusal('invalid', invalidNamespaceMessage(namespace));
    if (target) parseTargetPath(target);
    const isListing = parseIncidentQuery(turn) !== undefined;
    if (federation) {
      const all = isListing ? [ALL_CLUSTERS, ...members.filter(({ peer }) => peer)] : members;
      const names = federation.clusters ?? (turn.cluster ? [turn.cluster] : undefined);
      const clusters = names ? [...new Set(names.map((name) => requireCluster(members, name)))] : all;
      const replyFrom = (cluster: ClusterConfig, question = turn.question): Promise<ClusterReply> =>
        getClusterReply(askCluster, cluster, { ...turn, question }, clusters.length);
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
    const cluster = isListing && !turn.cluster ? ALL_CLUSTERS : selectCluster(config, members, turn);
    return () =>
      askCluster(cluster, turn).catch((error: unknown) => {
        if (!cluster.peer) throw error;
        const why = peerDidNotAnswerMessage(cluster.name, errorMessage(error));
        return streamAnswer(turn, buildRuleAnswer(turn, 'unanswered', [why], { unanswered: [cluster.name] }));
      });
  }

  async function answer(turn: QuestionTurn): Promise<Answer> {
    const { by, mode, question, cluster, namespace, federation } = turn;
    const details = { mode, question, cluster, namespace, federation };
    const entry = { actor: by.name, action: 'question.ask', details };
    const work = await runAndAuditRefusal(store, entry, async () => prepare(turn));
    await store.transaction(async (tx) => tx.audit(entry));
    const fixCluster = turn.remediate && !federation ? selectCluster(config, members, turn) : undefined;
    const answered = await appendFixOffer(dependencies, turn, fixCluster, await work());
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
      return await answer(beginQuestionTurn({ ...request, ...redactQuestion(request, redact) }, config, stream));
    } catch (error) {
      if (stream.signal.aborted) log.info({ by: request.by.name }, 'a question was cancelled');
      throw error;
    } finally {
      open--;
    }
  };
}
