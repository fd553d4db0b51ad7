// The names that the record and the configuration know, which a question may use without a cluster being read.
import type { KnownName } from '@dod/questions';
import { incidents } from '@dod/store';
import { and, inArray, or, type SQL, sql } from 'drizzle-orm';
import { ALERT_NAME_SQL, ENDED_INCIDENT_SQL, OPEN_INCIDENT_SQL, WORKLOAD_NAME_SQL } from './find-incidents.ts';
import type { RecordContext } from './record-context.ts';

const MOST_ROWS = 200;

/** Ended incidents are many, so they are searched only `withEnded`. */
export async function listRecordNames(
  { store, config }: Pick<RecordContext, 'store' | 'config'>,
  words: string[],
  withEnded = false,
): Promise<KnownName[]> {
  if (words.length === 0) return [];
  const { namespace, subject } = incidents;
  const isNamed = or(
    ...[namespace, WORKLOAD_NAME_SQL, ALERT_NAME_SQL].map((one) => inArray(sql`lower(${one})`, words)),
  );
  async function listNames(among: SQL | undefined, isTroubled: boolean): Promise<KnownName[]> {
    const rows = await store.query((db) =>
      db
        .selectDistinct({
          namespace,
          kind: sql<string | null>`${subject} ->> 'kind'`,
          name: WORKLOAD_NAME_SQL,
          alert: ALERT_NAME_SQL,
        })
        .from(incidents)
        .where(and(among, isNamed))
        .limit(MOST_ROWS),
    );
    return rows.flatMap((row) => [
      ...(row.namespace ? [{ kind: 'Namespace', name: row.namespace }] : []),
      ...(row.name
        ? [{ kind: row.kind ?? 'Workload', name: row.name, namespace: row.namespace || undefined, isTroubled }]
        : []),
      ...(row.alert ? [{ kind: 'Alert', name: row.alert }] : []),
    ]);
  }
  const teamNamespaces = config.teams.flatMap(({ namespaces }) => namespaces).filter((name) => !/[*?]/.test(name));
  return [
    ...(await listNames(OPEN_INCIDENT_SQL, true)),
    ...(withEnded ? await listNames(ENDED_INCIDENT_SQL, false) : []),
    ...teamNamespaces.map((name) => ({ kind: 'Namespace', name })),
    ...config.teams.map(({ name }) => ({ kind: 'Team', name })),
    ...config.clusters.map(({ name }) => ({ kind: 'Cluster', name })),
  ];
}
