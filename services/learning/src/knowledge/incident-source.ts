import { type Document, getLearnedSpaceName } from '@dod/knowledge';
import { toDocumentId, toDocumentRecord } from '@dod/knowledge/postgres';
import { type Language, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { feedback, getCauseAndFix, incidents, type PastIncident, readPastIncidents } from '@dod/store';
import { and, gte, isNotNull, not, or, type SQL, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { causeLineMessage, fixedByLineMessage } from '../messages.ts';
import type { KnowledgeSource } from './knowledge-source.ts';

const ORIGIN = 'incidents';
const READ_AT_ONCE = 500;
/** Covers a transaction that committed after the last sync had begun. */
const OVERLAP = MINUTE_MS;

/** Undefined for an incident that teaches nothing. */
function toDocument(past: PastIncident, language: Language): Document | undefined {
  const { cause, fix } = getCauseAndFix(past, language);
  if (!cause && !fix) return undefined;
  const { id, title, team, createdAt, traits } = past;
  const heading = `${id}, ${createdAt.toJSON().slice(0, 10)}`;
  const lines = [heading, cause && causeLineMessage(cause)[language], fix && fixedByLineMessage(fix)[language]];
  return {
    kind: 'incident',
    space: getLearnedSpaceName(team),
    source: id,
    title,
    text: lines.filter(Boolean).join('\n'),
    urls: [],
    names: [traits.alertName],
    services: [traits.name],
  };
}

/** Ended incidents with a known cause or fix. What people say of one later replaces what was diagnosed. */
export function createIncidentKnowledgeSource({ store, config }: Dependencies): KnowledgeSource {
  const hasFeedbackSince = (since: Date): SQL =>
    sql`${incidents.id} in (select incident_id from ${feedback} where created_at >= ${since})`;
  return {
    origin: ORIGIN,
    interval: 10 * SECOND_MS,
    async read({ since, signal }) {
      const from = new Date(since ? since.getTime() - OVERLAP : 0);
      const ended = and(isNotNull(incidents.endedAt), not(incidents.summary));
      const changed = and(ended, or(gte(incidents.endedAt, from), hasFeedbackSince(from)));
      const rows = await store.query((db) => db.select({ id: incidents.id }).from(incidents).where(changed));
      const ids = rows.map(({ id }) => id);
      const documents: [id: string, story: Document | undefined][] = [];
      while (ids.length > 0) {
        signal.throwIfAborted();
        const some = ids.splice(0, READ_AT_ONCE);
        for (const past of await store.query((db) => readPastIncidents(db, some)))
          documents.push([past.id, toDocument(past, config.language)]);
      }
      return {
        records: documents.flatMap(([id, document]) =>
          document ? toDocumentRecord(ORIGIN, document, { key: id }) : [],
        ),
        gone: documents.flatMap(([id, document]) => (document ? [] : toDocumentId(id))),
        problems: [],
      };
    },
  };
}
