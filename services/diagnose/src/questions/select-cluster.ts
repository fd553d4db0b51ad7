// Which clusters a question goes to.

import { type ClusterConfig, type Config, findClusterConfig, requireNonPeerCluster } from '@dod/config';
import type { QuestionPayload } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { getClusterDisplayName } from './ask-across-clusters.ts';
import { ambiguousClusterMessage, noSuchClusterMessage } from './messages.ts';

type Clusters = Pick<Config, 'clusters'>;

/** The configured clusters, and the local one when it has no entry. */
export function listClusters(config: Clusters, hasLocal: boolean): ClusterConfig[] {
  const local = findClusterConfig(config, '');
  const isUnlisted = local?.name === '' && (hasLocal || config.clusters.length === 0);
  return isUnlisted ? [local, ...config.clusters] : config.clusters;
}

export function requireCluster(members: ClusterConfig[], name: string): ClusterConfig {
  const found = members.find((one) => one.name === name) ?? members.find((one) => getClusterDisplayName(one) === name);
  if (!found) throw new Refusal('not_found', noSuchClusterMessage(name, members.map(getClusterDisplayName)));
  return found;
}

/** A cluster's name is often a namespace's too, so it counts only after "on", or beside the word "cluster". */
function findMentioned(question: string, members: ClusterConfig[]): ClusterConfig[] {
  const words: string[] = question.toLowerCase().match(/[a-z0-9](?:[\w.-]{0,251}\w)?|集群/g) ?? [];
  const isCue = (word = ''): boolean => word === 'cluster' || word === '集群';
  const named = words.filter((_, at) => words[at - 1] === 'on' || isCue(words[at - 1]) || isCue(words[at + 1]));
  return members.filter(({ name }) => named.includes(name.toLowerCase()));
}

export function selectCluster(config: Clusters, members: ClusterConfig[], request: QuestionPayload): ClusterConfig {
  const { cluster, question, history, subject, isForwarded } = request;
  if (isForwarded) return requireNonPeerCluster(config, cluster ?? '');
  if (cluster) return requireCluster(members, cluster);
  const ofSubject = members.filter(({ name }) => name === subject?.place?.cluster);
  const earlier = history.toReversed().map((turn) => findMentioned(turn.question, members));
  const mentioned = [findMentioned(question, members), ofSubject, ...earlier].find((some) => some.length > 0);
  const own = members.filter(({ peer }) => !peer);
  const usual = own.filter((one) => own.length === 1 || one === findClusterConfig(config, ''));
  const [chosen, another] = mentioned ?? (members.length === 1 ? members : usual);
  if (chosen && !another) return chosen;
  throw new Refusal('invalid', ambiguousClusterMessage(members.map(getClusterDisplayName)));
}
