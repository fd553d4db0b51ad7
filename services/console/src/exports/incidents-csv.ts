import { formatMatcher } from '@dod/alerts';
import { removeControlCharacters } from '@dod/runtime';
import { incidents, STATED_CAUSE_COLUMNS, type Store } from '@dod/store';
import { stringify } from 'csv-stringify/sync';
import { and, desc, lt, type SQL } from 'drizzle-orm';

const BATCH = 1000;

const COLUMNS = {
  id: incidents.id,
  created_at: incidents.createdAt,
  title: incidents.title,
  state: incidents.state,
  state_since: incidents.stateSince,
  severity: incidents.severity,
  team: incidents.team,
  cluster: incidents.cluster,
  namespace: incidents.namespace,
  alerts: incidents.alertCount,
  acked_by: incidents.ackedBy,
  resolution: incidents.resolution,
  cause: STATED_CAUSE_COLUMNS.cause,
  root_cause: STATED_CAUSE_COLUMNS.rootCause,
  labels: incidents.labels,
  assignee: incidents.assignee,
};

/** A spreadsheet would run these as a formula, or turn them into a number or a date: 007, 1e5, 3-4. */
const NOT_READ_AS_TEXT = /^\s*(?:[-=+@－＝＋＠]|[\d.][\d.,:/e%+-]*\s*$)|^[\t\r]/i;

const FORMAT = {
  columns: Object.keys(COLUMNS),
  record_delimiter: 'windows' as const,
  quoted_string: true,
  cast: {
    string(given: string): string {
      const text = removeControlCharacters(given);
      return NOT_READ_AS_TEXT.test(text) ? `'${text}` : text;
    },
    date: (date: Date) => date.toISOString(),
  },
};

/** CSV, a batch at a time. The byte order mark is how Excel knows that it is UTF-8. */
export async function* streamIncidentsCsv(store: Store, where: (SQL | undefined)[]): AsyncGenerator<string> {
  yield `\uFEFF${FORMAT.columns.join(',')}\r\n`;
  let before: number | undefined;
  do {
    const rows = await store.query((db) =>
      db
        .select({ ...COLUMNS, number: incidents.number })
        .from(incidents)
        .where(and(...where, before === undefined ? undefined : lt(incidents.number, before)))
        .orderBy(desc(incidents.number))
        .limit(BATCH),
    );
    const records = rows.map((row) => ({
      ...row,
      labels: Object.entries(row.labels)
        .map(([name, value]) => formatMatcher({ name, operator: '=', value }))
        .join(' '),
    }));
    yield stringify(records, FORMAT);
    before = rows[BATCH - 1]?.number;
  } while (before !== undefined);
}
