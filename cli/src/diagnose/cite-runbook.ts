import type { ClusterAlert } from '@dod/cluster';
import type { Config } from '@dod/config';
import type { Report } from '@dod/investigation';
import { type KnowledgeBase, openLocalKnowledgeBase, toCitation } from '@dod/knowledge';
import type { Redact } from '@dod/observations';
import { type ClusterAndNamespace, findOwningTeam } from '@dod/teams';

interface RunbookContext {
  config: Config;
  redact: Redact;
  alerts: ClusterAlert[];
  place: ClusterAndNamespace;
}

/** Adds the matching section of the configured folders to the report, and gives them for a model to search. */
export async function citeRunbook(
  report: Report,
  { config, redact, alerts, place }: RunbookContext,
): Promise<KnowledgeBase> {
  const knowledge = openLocalKnowledgeBase(config, redact);
  const [first] = report.findings;
  const team = findOwningTeam(config, place)?.name;
  const match = await knowledge.runbookFor({
    team,
    alerts,
    causes: first && [first.cause],
    service: first?.resource.name,
  });
  if (match) report.knowledge = { runbook: toCitation(match), similar: [] };
  return knowledge;
}
