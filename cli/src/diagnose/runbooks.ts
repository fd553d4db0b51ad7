import type { Alert } from '@dod/cluster';
import type { Config } from '@dod/config';
import type { Report } from '@dod/investigation';
import { cited, type Knowledge, localKnowledge } from '@dod/knowledge';
import type { Redact } from '@dod/observations';
import { owningTeam, type Place } from '@dod/teams';

interface RunbookContext {
  config: Config;
  redact: Redact;
  alerts: Alert[];
  place: Place;
}

/** Adds the matching section of the configured folders to the report, and gives them for a model to search. */
export async function citeRunbook(
  report: Report,
  { config, redact, alerts, place }: RunbookContext,
): Promise<Knowledge> {
  const knowledge = localKnowledge(config, redact);
  const [first] = report.findings;
  const team = owningTeam(config, place)?.name;
  const match = await knowledge.runbookFor({
    team,
    alerts,
    causes: first && [first.cause],
    service: first?.resource.name,
  });
  if (match) report.knowledge = { runbook: cited(match), similar: [] };
  return knowledge;
}
