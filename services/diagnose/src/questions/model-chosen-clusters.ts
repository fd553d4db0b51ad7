// A model chooses the clusters to ask, and sums up.
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import type { QuestionResponder } from '@dod/reasoning';
import { createToolboxFromTools, defineTool, type Tool } from '@dod/tools';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import {
  askAllClusters,
  type ClusterReply,
  getClusterDisplayName,
  mergeClusterReplies,
} from './ask-across-clusters.ts';
import * as messages from './messages.ts';
import { finishModelAnswer, listModelAnswerWarnings, streamModelAnswer } from './model-answers.ts';
import { type QuestionTurn, sumAnswerModelUsage } from './question-turn.ts';
import { requireCluster } from './select-cluster.ts';

/** The question's own deadline comes first. */
const LONGEST_WAIT_MS = 600_000;

type ReplyFrom = (cluster: ClusterConfig, question?: string) => Promise<ClusterReply>;

const createClusterTools = (clusters: ClusterConfig[], replyFrom: ReplyFrom): Tool[] => [
  defineTool({
    name: 'list_clusters',
    description: 'Lists the clusters, each with its environment.',
    parameters: z.object({}),
    states: [],
    run: async () => ({
      source: 'clusters',
      raw: clusters.map((one) => `${getClusterDisplayName(one)}: ${one.environment}`).join('\n'),
    }),
  }),
  defineTool({
    name: 'query_cluster',
    description: "Asks one cluster, once. Without a question, it is asked the engineer's own.",
    parameters: z.object({ cluster: z.string(), question: z.string().trim().min(1).max(1000).optional() }),
    states: [],
    timeoutMs: LONGEST_WAIT_MS,
    async run({ cluster, question }) {
      const { name, answer, error } = await replyFrom(requireCluster(clusters, cluster), question);
      if (answer === undefined) throw new Error(error);
      return { source: `cluster/${name}`, raw: answer };
    },
  }),
];

/** When the model fails, or answers without having looked, every cluster is asked. None is asked twice. */
export async function askClustersChosenByModel(
  { redact }: Dependencies,
  respond: QuestionResponder,
  turn: QuestionTurn,
  clusters: ClusterConfig[],
  ask: ReplyFrom,
): Promise<Answer> {
  const asked = new Map<ClusterConfig, Promise<ClusterReply>>();
  const replyFrom: ReplyFrom = (cluster, question) => {
    const reply = asked.get(cluster) ?? ask(cluster, question && redact(question));
    asked.set(cluster, reply);
    return reply;
  };
  const toolbox = createToolboxFromTools(createClusterTools(clusters, replyFrom), { redact });
  const response = await streamModelAnswer(respond, turn, { purpose: 'route', known: [], commands: [], toolbox });

  if (response.failure || (asked.size === 0 && response.read.length === 0)) {
    const begun = finishModelAnswer(turn, response, [
      ...listModelAnswerWarnings(response),
      messages.ASKING_ALL_CLUSTERS_MESSAGE,
    ]);
    const all = await askAllClusters(turn, clusters, replyFrom, begun.answer);
    return { ...all, grounded: all.grounded && begun.grounded, usage: sumAnswerModelUsage([all.usage, begun.usage]) };
  }
  const skipped = clusters.filter((one) => !asked.has(one)).map(getClusterDisplayName);
  const notes = [
    ...listModelAnswerWarnings(response),
    ...(skipped.length > 0 ? [messages.clustersNotAskedMessage(skipped)] : []),
  ];
  return mergeClusterReplies(turn, await Promise.all(asked.values()), finishModelAnswer(turn, response, notes));
}
