import type { Stream } from '@dod/bus';
import { hasCluster, isNamespaceName } from '@dod/cluster';
import type { ClusterConfig } from '@dod/config';
import { type Answer, type Progress, type QuestionRequest, redactedWords } from '@dod/events';
import { createResponder } from '@dod/reasoning';
import { messageOf, Outage, Refusal } from '@dod/runtime';
import { auditRefusals } from '@dod/store';
import pLimit from 'p-limit';
import type { Access } from '../access.ts';
import type { Dependencies } from '../dependencies.ts';
import { askPeer } from '../peers/ask.ts';
import type { OpenToolbox } from '../tools.ts';
import { silentPeer } from '../words.ts';
import { clusterFor, clusterNamed, membersOf } from './choosing.ts';
import { type AskCluster, fanOut, type Reply, replyOf } from './federation.ts';
import { answerHere } from './here.ts';
import { listOpen, type OpenWanted, openWantedBy } from './open-incidents.ts';
import { scopeAt } from './placing.ts';
import { withOffer } from './remediation.ts';
import { route } from './routing.ts';
import { beginTurn, fromCode, spoken, type Turn } from './turn.ts';
import { ASKING_ALL, invalidNamespace } from './words.ts';

/** Questions that read a cluster or use a model at once. Waiting for a peer takes no place, so peers cannot deadlock. */
const AT_ONCE = 8;
/** The most questions that may be running or queued. */
const MOST_OPEN = 32;

type Answerer = (request: QuestionRequest, stream: Stream<Progress>) => Promise<Answer>;

/** Incidents may be about any cluster, listed or not, so a list of them is narrowed only on request. */
const WHOLE_RECORD: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

const openWanted = ({ target, remediate, question }: Turn): OpenWanted | undefined =>
  target || remediate ? undefined : openWantedBy(question);

export function createAnswerer(dependencies: Dependencies, access: Access, openToolbox: OpenToolbox): Answerer {
  const { config, store, log, redact, kubeconfig, models } = dependencies;
  const respond = models && createResponder({ config, models });
  const members = membersOf(config, hasCluster(kubeconfig));
  const limit = pLimit(AT_ONCE);
  let open = 0;

  const askCluster: AskCluster = async (cluster, turn) => {
    if (cluster.peer) return spoken(turn, await askPeer(cluster.peer, cluster.name, turn, redact));
    const wanted = openWanted(turn);
    if (wanted) return spoken(turn, await listOpen(dependencies, cluster, turn, wanted));
    return limit(() => {
      turn.signal.throwIfAborted();
      return answerHere(dependencies, { access, openToolbox, respond }, cluster, turn);
    });
  };

  /** Refuses at once what cannot be asked, and otherwise gives the work to be done. */
  function prepare(turn: Turn): () => Promise<Answer> {
    const { namespace, target, federation } = turn;
    if (namespace && !isNamespaceName(namespace)) throw new Refusal('invalid', invalidNamespace(namespace));
    if (target) scopeAt(target);
    const isListing = openWanted(turn) !== undefined;
    if (federation) {
      const all = isListing ? [WHOLE_RECORD, ...members.filter(({ peer }) => peer)] : members;
      const names = federation.clusters ?? (turn.cluster ? [turn.cluster] : undefined);
      const clusters = names ? [...new Set(names.map((name) => clusterNamed(members, name)))] : all;
      const replyFrom = (cluster: ClusterConfig, question = turn.question): Promise<Reply> =>
        replyOf(askCluster, cluster, { ...turn, question }, clusters.length);
      if (federation.routing === 'fanout' || isListing) return () => fanOut(turn, clusters, replyFrom);
      if (respond) return () => route(dependencies, respond, turn, clusters, replyFrom);
      return () => fanOut(turn, clusters, replyFrom, spoken(turn, fromCode(turn, 'partial', [ASKING_ALL])).answer);
    }
    const cluster = isListing && !turn.cluster ? WHOLE_RECORD : clusterFor(config, members, turn);
    return () =>
      askCluster(cluster, turn).catch((error: unknown) => {
        if (!cluster.peer) throw error;
        const why = silentPeer(cluster.name, messageOf(error));
        return spoken(turn, fromCode(turn, 'unanswered', [why], { unanswered: [cluster.name] }));
      });
  }

  async function answer(turn: Turn): Promise<Answer> {
    const { by, mode, question, cluster, namespace, federation } = turn;
    const details = { mode, question, cluster, namespace, federation };
    const entry = { actor: by.name, action: 'question.ask', details };
    const work = await auditRefusals(store, entry, async () => prepare(turn));
    await store.transaction(async (tx) => tx.audit(entry));
    const fixCluster = turn.remediate && !federation ? clusterFor(config, members, turn) : undefined;
    const answered = await withOffer(dependencies, turn, fixCluster, await work());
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
      return await answer(beginTurn({ ...request, ...redactedWords(request, redact) }, config, stream));
    } catch (error) {
      if (stream.signal.aborted) log.info({ by: request.by.name }, 'a question was cancelled');
      throw error;
    } finally {
      open--;
    }
  };
}
