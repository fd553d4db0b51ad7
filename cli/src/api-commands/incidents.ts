import type { Incident, IncidentDetail, Page } from '@dod/console';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { formatTable, printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatIncident, listIncidentFlags } from './incident-view.ts';
import { formatAge } from './local-time.ts';

interface Filters
  extends ApiCommandOptions,
    Partial<Record<'state' | 'severity' | 'team' | 'search' | 'limit' | 'after', string>> {
  all?: boolean;
}

export async function listIncidents(options: Filters): Promise<void> {
  const { severity, team, search, limit, after, state = options.all ? 'all' : 'open' } = options;
  const api = createApiClient(options);
  const page = await api.get<Page<Incident>>('/incidents', { state, severity, team, q: search, limit, after });
  printResult(options, page, () => {
    if (page.items.length === 0) {
      const none = `No ${state === 'open' ? 'open ' : ''}incidents${options.state || severity || team || search ? ' match' : ''}.`;
      return [state === 'open' ? `${none} --all also lists those that have ended.` : none];
    }
    const rows = page.items.map((incident) => [
      incident.id,
      incident.severity,
      INCIDENT_STATE_LABELS[incident.state].en,
      formatAge(incident.createdAt),
      listIncidentFlags(incident).join(', '),
      incident.title,
    ]);
    const more = page.next ? [`${rows.length} of ${page.total}. For the next page, add --after ${page.next}`] : [];
    return [...formatTable([['ID', 'SEVERITY', 'STATE', 'AGE', 'NOTE', 'TITLE'], ...rows]), ...more];
  });
}

export async function showIncident(options: ApiCommandOptions, id: string): Promise<void> {
  const incident = await createApiClient(options).get<IncidentDetail>(apiPath`/incidents/${id}`);
  printResult(options, incident, () => formatIncident(incident));
}
