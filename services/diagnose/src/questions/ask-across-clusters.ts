// One question across clusters.
import type { ClusterConfig } from '@dod/config';
import type { Answer } from '@dod/events';
import { errorText } from '@dod/runtime';
import { type ClusterReply, mergeClusterAnswers, summarizeClusterReport } from './merge-cluster-answers.ts';
import * as messages from './messages.ts';
import { type QuestionTurn, sumAnswerModelUsage, truncateAnswer } from './question-turn.ts';

/** Rejects, with the reason, when the cluster's dod-agent gives no answer. */
export type ClusterAsker = (cluster: ClusterConfig, turn: QuestionTurn) => Promise<Answer>;
export type { ClusterReply };

/** Shared among the clusters, so that the whole answer fits in a message of the bus. */
const CHARACTERS = 100_000;
const SOURCES = 200;

export const getClusterDisplayName = ({ name }: ClusterConfig): string => name || 'local';

/** Gets one cluster's answer without streaming it. Its report is only summed up, as many reports would be too large. */
export async function getClusterReply(
  ask: ClusterAsker,
  cluster: ClusterConfig,
  turn: QuestionTurn,
  among: number,
): Promise<ClusterReply> {
  const name = getClusterDisplayName(cluster);
  turn.step(messages.askingClusterMessage(name)[turn.language]);
  try {
    const { report, answer, sources, ...rest } = await ask(cluster, { ...turn, say() {}, step() {} });
    const shortened = truncateAnswer(answer, turn.language, CHARACTERS / among);
    const summed = report && summarizeClusterReport(report, turn.language);
    // The merged answer waits for the slowest cluster, so what is known already is shown as progress.
    if (summed) turn.step(`${name}: ${summed.summary}`);
    return { ...rest, ...summed, name, answer: shortened, sources: sources.slice(0, SOURCES / among) };
  } catch (error) {
    return { name, error: errorText(error)[turn.language] };
  }
}

/** Ends an answer across clusters. Code, and never a model, names those that gave no answer. */
export function mergeClusterReplies(
  turn: QuestionTurn,
  replies: ClusterReply[],
  body: Pick<Answer, 'answer'> & Partial<Answer>,
): Answer {
  const unanswered = replies
    .filter(({ error, status }) => error !== undefined || status === 'unanswered')
    .map(({ name }) => name);
  const ending =
    unanswered.length > 0
      ? `\n\n${messages.clustersDidNotAnswerMessage(unanswered, replies.length)[turn.language]}`
      : '';
  turn.say(ending);
  const isWhole =
    [body, ...replies].every(({ status = 'completed' }) => status === 'completed') && unanswered.length === 0;
  const ofClusters = replies.flatMap(({ name, sources = [] }) => sources.map((one) => ({ ...one, cluster: name })));
  return {
    answer: body.answer + ending,
    // A cluster that lacks what was named leaves the subject as it was, so one that answered gives it.
    subject: (replies.find(({ status }) => status === 'completed') ?? replies[0])?.subject,
    status: isWhole ? 'completed' : unanswered.length === replies.length ? 'unanswered' : 'partial',
    answeredBy: [body, ...replies].some(({ answeredBy }) => answeredBy === 'model') ? 'model' : 'code',
    sources: ofClusters,
    grounded: [body, ...replies].every(({ grounded }) => grounded !== false),
    usage: sumAnswerModelUsage([body, ...replies].map(({ usage }) => usage)),
    clusters: replies.map(({ sources: _sources, subject: _subject, ...reply }) => reply),
    unanswered,
  };
}

/** Asks every cluster at once, and says one merged answer, after what was `said` already. */
export async function askAllClusters(
  turn: QuestionTurn,
  clusters: ClusterConfig[],
  replyFrom: (cluster: ClusterConfig) => Promise<ClusterReply>,
  said = '',
): Promise<Answer> {
  const replies = await Promise.all(clusters.map((cluster) => replyFrom(cluster)));
  const merged = `${said && '\n\n'}${mergeClusterAnswers(replies, turn.language)}`;
  turn.say(merged);
  return mergeClusterReplies(turn, replies, { answer: said + merged });
}
