import { findServiceName } from '@dod/alerts';
import type { ClusterAlert } from '@dod/cluster';
import type { KnowledgeCitations, Report } from '@dod/investigation';
import { getLearnedSpaceName, listReadableSpaces, toCitation } from '@dod/knowledge';
import { openPostgresKnowledgeBase } from '@dod/knowledge/postgres';
import { truncateText } from '@dod/observations';
import { createBatcher, Outage } from '@dod/runtime';
import { findSimilarIncidents, getCauseAndFix, type Incident } from '@dod/store';
import type { Dependencies } from './dependencies.ts';

const LONGEST_LESSON = 500;

interface Diagnosed {
  incident: Incident;
  alerts: ClusterAlert[];
  report: Report;
}

/** Gives the runbook and the similar incidents for a report. Calls that come together share their statements. */
export function createRelatedKnowledgeFinder(
  dependencies: Dependencies,
): (diagnosed: Diagnosed) => Promise<KnowledgeCitations | undefined> {
  const { config, store, log } = dependencies;
  const { runbookFor } = openPostgresKnowledgeBase(dependencies);

  async function citeAll(batch: Diagnosed[]): Promise<(KnowledgeCitations | undefined)[]> {
    const wanted = batch.map(({ incident, report }) => ({ incident, finding: report.findings[0] }));
    const matches = batch.map(({ incident: { team, subject, labels }, alerts, report }) => {
      const causes = report.findings.slice(0, 1).map(({ cause }) => cause);
      return runbookFor({ team, alerts, causes, service: subject?.name ?? findServiceName(labels) ?? undefined });
    });
    const [runbooks, alike] = await Promise.all([
      Promise.all(matches),
      store.query((db) => findSimilarIncidents(db, wanted)),
    ]);
    return batch.map(({ incident }, index) => {
      const spaces = listReadableSpaces(config, incident.team);
      const similar = (alike[index] ?? [])
        .filter(({ team }) => spaces?.includes(getLearnedSpaceName(team)) ?? true)
        .map((past) => {
          const { id, title, createdAt, similarity } = past;
          const { cause, fix } = getCauseAndFix(past, config.language);
          const lesson = {
            cause: cause && truncateText(cause, LONGEST_LESSON),
            fix: fix && truncateText(fix, LONGEST_LESSON),
          };
          return { id, title, at: createdAt.toISOString(), similarity, ...lesson };
        });
      const runbook = runbooks[index];
      return runbook || similar.length > 0 ? { runbook: runbook && toCitation(runbook), similar } : undefined;
    });
  }

  const cite = createBatcher(citeAll);
  return (diagnosed) =>
    cite(diagnosed).catch((error: unknown) => {
      if (error instanceof Outage) throw error;
      log.error({ incident: diagnosed.incident.id, err: error }, 'a diagnosis goes without its runbook');
      return undefined;
    });
}
