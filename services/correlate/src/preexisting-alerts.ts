// Alerts that fired long before installation share one incident, so that the first day brings one page at most.
import { HOUR_MS, text } from '@dod/runtime';
import { readSetting, type Store, takeAdvisoryLock, writeSetting } from '@dod/store';
import type { AlertRow } from './alert-notices.ts';
import type { IncidentIdentity } from './incident-identity.ts';

const LONG_BEFORE = 3 * HOUR_MS;

export const PREEXISTING_ALERTS_TITLE = text(
  'Alerts that were firing before dod-agent was installed',
  '安装 dod-agent 之前就已触发的告警',
);

export const PREEXISTING_ALERTS_GROUP: IncidentIdentity = {
  groupKey: 'backlog',
  title: PREEXISTING_ALERTS_TITLE.en,
  cluster: '',
  namespace: null,
  subject: null,
  team: null,
};

export function loadInstallTime(store: Store): Promise<number> {
  return store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'installedAt');
    const known = await readSetting(tx.db, 'installedAt');
    if (known === undefined) await writeSetting(tx.db, 'installedAt', tx.now.getTime());
    return known ?? tx.now.getTime();
  });
}

export function predatesInstallation(alert: AlertRow, installed: number): boolean {
  return alert.firedStart !== null && alert.firedStart < installed - LONG_BEFORE;
}
