// Alerts that fired long before installation are old news: whoever was on call has had them. They share one incident.
import { HOUR } from '@dod/runtime';
import { readSetting, type Store, takeTurn, writeSetting } from '@dod/store';
import type { Identity } from './identity.ts';
import type { AlertRow } from './occurrence.ts';

const LONG_BEFORE = 3 * HOUR;

export const BACKLOG: Identity = {
  groupKey: 'backlog',
  title: 'Alerts that were firing before dod-agent was installed',
  cluster: '',
  namespace: null,
  subject: null,
  team: null,
};

export function installedAt(store: Store): Promise<number> {
  return store.transaction(async (tx) => {
    await takeTurn(tx, 'installedAt');
    const known = await readSetting(tx.db, 'installedAt');
    if (known === undefined) await writeSetting(tx.db, 'installedAt', tx.now.getTime());
    return known ?? tx.now.getTime();
  });
}

export function isBacklog(alert: AlertRow, installed: number): boolean {
  return alert.firedStart !== null && alert.firedStart < installed - LONG_BEFORE;
}
