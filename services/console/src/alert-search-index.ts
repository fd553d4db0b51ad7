// Reading a million alerts takes seconds. So once an incident has closed, what a search needs of its alerts is kept in
// its row of `incident_words`, and a search reads only the alerts of the other incidents.
import type { LabelMatcher } from '@dod/alerts';
import { LIFECYCLE_LIMITS } from '@dod/lifecycle';
import { alerts, type Db, incidents, incidentWords, pastAlerts } from '@dod/store';
import { type SQL, sql } from 'drizzle-orm';

export const ALERT_TABLES = [alerts, pastAlerts];
/** For a query on either table: the text in which a search looks for words. */
export const ALERT_TEXT_SQL = sql`lower(concat_ws(' ', name, annotations ->> 'summary', labels ->> 'pod', labels ->> 'instance', labels ->> 'node'))`;
export const UNINDEXED_INCIDENT_IDS_SQL = sql`array(select id from ${incidents}
  where number = any(array(select number from ${incidentWords} where alert_words is null)))`;

const BATCH_INCIDENTS = 200;
const BATCH_ALERTS = 5000;

/** An entry of the index has a limit on its size. The alerts themselves are checked afterwards, so a cut one is enough. */
const toIndexEntry = (entry: SQL): SQL => sql`left(${entry}, 200)`;

/** The closed incidents in which some alert differs from the incident in a way that could satisfy one of the matchers. */
export function mayMatchByAlertSql(matchers: LabelMatcher[]): SQL {
  const entries = matchers.map(({ name, operator, value }) =>
    toIndexEntry(sql`${operator === '=' && value !== '' ? `${name}=${value}` : name}::text`),
  );
  return sql`${incidents.number} in (select number from ${incidentWords}
    where alert_words is not null and label_differences && array[${sql.join(entries, sql`, `)}])`;
}

/** Indexes some of the closed incidents that late alerts can no longer join. Returns whether there may be more. */
export async function indexAlertsOfClosedIncidents(db: Db, now: Date): Promise<boolean> {
  const ownAlerts = sql.join(
    ALERT_TABLES.map((table) => sql`select name, labels, annotations from ${table} where incident_id = batch.id`),
    sql` union all `,
  );
  const { rowCount } = await db.execute(sql`
    with due as (
      select id, number, labels, alert_count from ${incidentWords} join ${incidents} using (number)
      where alert_words is null and state = 'CLOSED' and ended_at < ${new Date(now.getTime() - LIFECYCLE_LIMITS.reopen)}
      order by number limit ${BATCH_INCIDENTS} for update of incident_words skip locked),
    batch as (select *, sum(alert_count) over (order by number) - alert_count as alerts_before from due)
    update ${incidentWords} set
      alert_words = (
        select coalesce(string_agg(word, ' '), '')
        from (select distinct word collate "C" from (${ownAlerts}) own, unnest(string_to_array(${ALERT_TEXT_SQL}, ' ')) word) words
        where strpos(incident_words.text, word) = 0),
      label_differences = array(
        select distinct ${toIndexEntry(sql`entry`)} collate "C"
        from (${ownAlerts}) own, jsonb_object_keys(batch.labels || own.labels) label,
          unnest(array[label, label || '=' || (own.labels ->> label)]) entry
        where own.labels -> label is distinct from batch.labels -> label and entry is not null)
    from batch where incident_words.number = batch.number and alerts_before < ${BATCH_ALERTS}`);
  return Boolean(rowCount);
}
