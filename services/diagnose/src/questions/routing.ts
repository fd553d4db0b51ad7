// A model chooses the clusters to ask, and sums up.
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import type { Responder } from '@dod/reasoning';
import { defineTool, type Tool, toolboxOf } from '@dod/tools';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { answerOf, cautionsOn, consult } from './by-model.ts';
import { clusterNamed } from './choosing.ts';
import { fanOut, gathered, nameOf, type Reply } from './federation.ts';
import { type Turn, usageOf } from './turn.ts';
import * as words from './words.ts';

/** The question's own deadline comes first. */
const LONGEST_WAIT_MS = 600_000;

type ReplyFrom = (cluster: ClusterConfig, question?: string) => Promise<Reply>;

const toolsFor = (clusters: ClusterConfig[], replyFrom: ReplyFrom): Tool[] => [
  defineTool({
    name: 'list_clusters',
    description: 'Lists the clusters, each with its environment.',
    parameters: z.object({}),
    states: [],
    run: async () => ({
      source: 'clusters',
      raw: clusters.map((one) => `${nameOf(one)}: ${one.environment}`).join('\n'),
    }),
  }),
  defineTool({
    name: 'query_cluster',
    description: "Asks one cluster, once. Without a question, it is asked the engineer's own.",
    parameters: z.object({ cluster: z.string(), question: z.string().trim().min(1).max(1000).optional() }),
    states: [],
    timeoutMs: LONGEST_WAIT_MS,
    async run({ cluster, question }) {
      const { name, answer, error } = await replyFrom(clusterNamed(clusters, cluster), question);
      if (answer === undefined) throw new Error(error);
      return { source: `cluster/${name}`, raw: answer };
    },
  }),
];

/** When the model fails, or answers without having looked, every cluster is asked. None is asked twice. */
export async function route(
  { redact }: Dependencies,
  respond: Responder,
  turn: Turn,
  clusters: ClusterConfig[],
  ask: ReplyFrom,
): Promise<Answer> {
  const asked = new Map<ClusterConfig, Promise<Reply>>();
  const replyFrom: ReplyFrom = (cluster, question) => {
    const reply = asked.get(cluster) ?? ask(cluster, question && redact(question));
    asked.set(cluster, reply);
    return reply;
  };
  const toolbox = toolboxOf(toolsFor(clusters, replyFrom), { redact });
  const response = await consult(respond, turn, { purpose: 'route', known: [], commands: [], toolbox });

  if (response.failure || (asked.size === 0 && response.read.length === 0)) {
    const begun = answerOf(turn, response, [...cautionsOn(response), words.ASKING_ALL]);
    const all = await fanOut(turn, clusters, replyFrom, begun.answer);
    return { ...all, grounded: all.grounded && begun.grounded, usage: usageOf([all.usage, begun.usage]) };
  }
  const skipped = clusters.filter((one) => !asked.has(one)).map(nameOf);
  const notes = [...cautionsOn(response), ...(skipped.length > 0 ? [words.notAsked(skipped)] : [])];
  return gathered(turn, await Promise.all(asked.values()), answerOf(turn, response, notes));
}
