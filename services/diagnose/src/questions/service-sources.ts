// What the diagnose service answers a question from.
import type { RecordContext } from '@dod/answers';
import type { ClusterConfig } from '@dod/config';
import { openPostgresKnowledgeBase } from '@dod/knowledge/postgres';
import type { QuestionResponder } from '@dod/reasoning';
import { combineSignalWithTimeout } from '@dod/runtime';
import { findOwningTeam, hasRole } from '@dod/teams';
import { CLUSTER_READ_TIMEOUT_MS, type ClusterOpener, canReadCluster } from '../cluster-access.ts';
import type { Dependencies } from '../dependencies.ts';
import type { ToolboxFactory } from '../toolbox-factory.ts';
import type { AnswerSources } from './answer-locally.ts';
import { MOST_PASSAGES } from './knowledge-answers.ts';
import type { QuestionTurn } from './question-turn.ts';

/** Stands for the whole record. Incidents may be about any cluster, listed or not. */
export const ALL_CLUSTERS: ClusterConfig = { name: '', environment: 'production', namespaces: {} };

interface ServiceAccess {
  access: ClusterOpener;
  openToolbox: ToolboxFactory;
  respond: QuestionResponder | undefined;
  record: RecordContext;
}

export function openServiceSources(
  dependencies: Dependencies,
  { access, openToolbox, respond, record }: ServiceAccess,
  cluster: ClusterConfig,
  turn: QuestionTurn,
): AnswerSources {
  const { config, redact, kubeconfig } = dependencies;
  const { signal, deadline, team, by, federation, isForwarded } = turn;
  const isReadable = cluster !== ALL_CLUSTERS && canReadCluster(cluster, kubeconfig);
  const opened = access(cluster, combineSignalWithTimeout(signal, CLUSTER_READ_TIMEOUT_MS));
  return {
    cluster: cluster.name,
    opened: isReadable ? opened : { ...opened, source: undefined },
    record,
    redact,
    async searchKnowledge(query, namespace) {
      // The knowledge base is this dod-agent's and not a cluster's, so a question across clusters gets none of it.
      if (federation || isForwarded) return [];
      const reader = team ?? findOwningTeam(config, { cluster: cluster.name, namespace })?.name;
      return openPostgresKnowledgeBase(dependencies).search({ query, team: reader, limit: MOST_PASSAGES });
    },
    model: respond && {
      respond,
      openToolbox: (namespace) =>
        openToolbox({
          cluster,
          source: isReadable ? access(cluster, AbortSignal.any([signal, deadline])).source : undefined,
          namespace,
          team,
          withoutNodeCommands: !hasRole(by, 'operator'),
        }),
    },
  };
}
