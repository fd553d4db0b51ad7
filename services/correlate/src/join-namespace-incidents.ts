// A critical alert pages before it is diagnosed. So one that names only a namespace, such as a falling order rate, is
// linked here to the incident that has just paged for that namespace. Others are linked by their diagnosed fault.
import { getAlertGroupKey } from '@dod/alerts';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { HOUR_MS } from '@dod/runtime';
import { incidents, type Tx } from '@dod/store';
import { and, desc, eq, gt, inArray, isNotNull, isNull } from 'drizzle-orm';
import { type AlertUpdate } from './grouping.ts';

/** An older incident is unlikely to explain a new alert, which must then page by itself. */
const RECENT_MS = HOUR_MS;

const isNewNamespaceAlert = ({ before, after, identity }: AlertUpdate): boolean =>
  identity.subject === null &&
  identity.namespace !== null &&
  getAlertGroupKey(after, undefined).startsWith('alert ') &&
  after.status === 'firing' &&
  after.severity === 'critical' &&
  after.silencedBy === null &&
  before?.status !== 'firing';

/** Gives each such alert the group of its team's latest open critical incident in the namespace, if there is one. */
export async function joinNamespaceIncidents({ db, now }: Tx, updates: AlertUpdate[]): Promise<AlertUpdate[]> {
  const namespaces = new Set(updates.filter(isNewNamespaceAlert).flatMap(({ identity }) => identity.namespace ?? []));
  if (namespaces.size === 0) return updates;
  const { cluster, namespace, team, groupKey } = incidents;
  const open = await db
    .selectDistinctOn([cluster, namespace, team], { cluster, namespace, team, groupKey })
    .from(incidents)
    .where(
      and(
        inArray(namespace, [...namespaces]),
        gt(incidents.firingCount, 0),
        inArray(incidents.state, OPEN_INCIDENT_STATES),
        eq(incidents.severity, 'critical'),
        isNotNull(incidents.subject),
        isNull(incidents.silencedUntil),
        isNull(incidents.parentId),
        gt(incidents.createdAt, new Date(now.getTime() - RECENT_MS)),
      ),
    )
    .orderBy(cluster, namespace, team, desc(incidents.number));
  const toPlace = (one: Pick<AlertUpdate['identity'], 'cluster' | 'namespace' | 'team'>): string =>
    JSON.stringify([one.cluster, one.namespace, one.team]);
  const groups = new Map(open.map((one) => [toPlace(one), one.groupKey]));
  return updates.map((update) => {
    const group = isNewNamespaceAlert(update) && groups.get(toPlace(update.identity));
    return group ? { ...update, identity: { ...update.identity, groupKey: group } } : update;
  });
}
