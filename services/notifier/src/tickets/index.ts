import { SECOND } from '@dod/runtime';
import type { Dependencies } from '../dependencies.ts';
import { jiraTracker } from './jira.ts';
import { syncTicket } from './sync.ts';
import { reviseTickets } from './wanted.ts';

export function startTickets(dependencies: Dependencies): void {
  const { config, store, lifetime } = dependencies;
  if (!config.jira) return;
  const tracker = jiraTracker(config, config.jira);
  const sync = lifetime.every('write tickets', 5 * SECOND, () => syncTicket(dependencies, tracker));
  lifetime.every('revise tickets', SECOND, async () => {
    await store.transaction(reviseTickets);
    sync.wake();
  });
}
