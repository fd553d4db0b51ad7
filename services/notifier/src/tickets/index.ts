import { SECOND_MS } from '@dod/runtime';
import type { Dependencies } from '../dependencies.ts';
import { createClosedIssueWatcher } from './closed-issues.ts';
import { updateDesiredTickets } from './desired-tickets.ts';
import { createJiraTracker } from './jira.ts';
import { syncNextTicket } from './sync.ts';

export function startTicketSync(dependencies: Dependencies): void {
  const { config, store, lifetime } = dependencies;
  if (!config.jira) return;
  const tracker = createJiraTracker(config, config.jira);
  const sync = lifetime.every('write tickets', 5 * SECOND_MS, () => syncNextTicket(dependencies, tracker));
  lifetime.every('read tickets', SECOND_MS, createClosedIssueWatcher(dependencies, tracker));
  lifetime.every('revise tickets', SECOND_MS, async () => {
    await store.transaction(updateDesiredTickets);
    sync.wake();
  });
}
