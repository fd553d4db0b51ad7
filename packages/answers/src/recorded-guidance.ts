import { formatPassages } from '@dod/knowledge';
import { type Text, untranslatedText } from '@dod/runtime';
import { alerts, equalsAnySql, findLatestDiagnosis, type Incident } from '@dod/store';
import { and, sql } from 'drizzle-orm';
import { recordMessages } from './messages.ts';
import { describePastIncidents, findSimilarIncidents } from './past-incidents.ts';
import type { RecordContext } from './record-context.ts';

const LINKS_SHOWN = 5;
const PASSAGE_CHARACTERS = { en: 800, 'zh-CN': 280 };
const runbook = sql<string>`coalesce(${alerts.annotations} ->> 'runbook_url', ${alerts.annotations} ->> 'runbook')`;

/** The runbooks that the incidents' alerts link to, and for one incident, those like it and the section that it cites. */
export async function describeRecordedGuidance(context: RecordContext, related: Incident[]): Promise<Text[]> {
  const { store, language } = context;
  const ids = related.map(({ id }) => id);
  const links = await store.query((db) =>
    db
      .selectDistinct({ name: alerts.name, url: runbook })
      .from(alerts)
      .where(and(equalsAnySql(alerts.incidentId, ids), sql`${runbook} <> ''`))
      .orderBy(alerts.name)
      .limit(LINKS_SHOWN),
  );
  const only = related.length === 1 ? related[0] : undefined;
  const cited = only && (await store.query((db) => findLatestDiagnosis(db, only.id)))?.knowledge?.runbook;
  const lines = [
    ...links.map(({ name, url }) => recordMessages.runbook(name, url)),
    ...(only ? await describePastIncidents(context, await findSimilarIncidents(context, only), only.id) : []),
    ...formatPassages(cited ? [cited] : [], language, PASSAGE_CHARACTERS[language]).map(untranslatedText),
  ];
  return lines.length > 0 ? [recordMessages.onRecord(ids.join(', ')), ...lines] : [];
}
