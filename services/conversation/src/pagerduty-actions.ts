// Applies what a person did in PagerDuty. Whoever PagerDuty lets respond to the page acts here as an operator.
import {
  endsIncident,
  fetchPagerdutyDedupKeys,
  fetchPagerdutyUserEmail,
  listPagesThatOpenAlerts,
  type PagerdutyAction,
  parsePagerdutyDedupKey,
} from '@dod/channels';
import { actOnIncidentRequest } from '@dod/events';
import { errorMessage, HttpError, Outage, Refusal } from '@dod/runtime';
import { type Db, history, notifications } from '@dod/store';
import { and, eq, gt, gte } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

type RestApi = Parameters<typeof fetchPagerdutyUserEmail>[0];

/** The incident that an alert was opened for, unless the action is late or repeated and no longer applies to it. */
async function findCurrentIncident(db: Db, key: string, act: PagerdutyAction['act']): Promise<string | undefined> {
  const opening = parsePagerdutyDedupKey(key);
  if (!opening) return undefined;
  const { incidentId, version, createdAt } = opening;
  const pages = await db
    .select()
    .from(notifications)
    .where(
      and(
        eq(notifications.incidentId, incidentId),
        eq(notifications.kind, 'page'),
        gte(notifications.version, version),
      ),
    )
    .orderBy(notifications.id);
  if (!pages.some((page) => page.version === version && +page.createdAt === +createdAt)) return undefined;
  const later = await db
    .select()
    .from(history)
    .where(and(eq(history.incidentId, incidentId), gt(history.version, version)));
  const isReplaced = listPagesThatOpenAlerts(pages, later).length > 1;
  const isRepeated = act === 'ack' && later.some(({ event }) => event === 'acked');
  return isReplaced || isRepeated || later.some(endsIncident) ? undefined : incidentId;
}

/** A PagerDuty incident may hold several alerts, and only the REST API lists them. */
async function listAlertKeys(
  { log }: Dependencies,
  action: PagerdutyAction,
  api: RestApi | undefined,
): Promise<string[]> {
  const { alertKey, pagerdutyIncidentId } = action;
  const given = alertKey === null ? [] : [alertKey];
  if (!api) {
    if (alertKey === null) log.warn({ pagerdutyIncidentId }, 'PagerDuty named no alert. Set api_key under pagerduty');
    return given;
  }
  try {
    return [...new Set([...given, ...(await fetchPagerdutyDedupKeys(api, pagerdutyIncidentId))])];
  } catch (error) {
    const reason = `PagerDuty cannot be asked: ${errorMessage(error)}`;
    if (!given.some(parsePagerdutyDedupKey) && error instanceof HttpError && !error.isPermanent)
      throw new Outage(reason);
    log.warn({ pagerdutyIncidentId, reason }, 'could not list the alerts of a PagerDuty incident');
    return given;
  }
}

export async function handlePagerdutyAction(dependencies: Dependencies, action: PagerdutyAction): Promise<void> {
  const { config, store, bus, log } = dependencies;
  const { act, user } = action;
  const settings = config.pagerduty.find(({ name }) => name === action.channel);
  const api = settings?.api_key ? { api_url: settings.api_url, api_key: settings.api_key } : undefined;
  const [keys, email] = await Promise.all([
    listAlertKeys(dependencies, action, api),
    api && fetchPagerdutyUserEmail(api, user.id).catch(() => undefined),
  ]);
  // People choose their own display name, so it must not pass for an email address.
  const name = email ?? `${user.name.replace(/[@\p{Cc}]/gu, ' ')} (PagerDuty)`;
  for (const key of keys) {
    const incidentId = await store.query((db) => findCurrentIncident(db, key, act));
    if (!incidentId) continue;
    const request = { incidentId, by: { name, role: 'operator' as const } };
    try {
      await bus.ask(actOnIncidentRequest, act === 'ack' ? { ...request, act, unlessOwned: true } : { ...request, act });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      log.info({ incident: incidentId, act, reason: error.message }, 'an action in PagerDuty changed nothing');
    }
  }
}
