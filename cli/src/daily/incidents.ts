import type { Incident, IncidentDetail, Page } from '@dod/console';
import { print, table } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { incidentView, notes } from './incident-view.ts';
import { age } from './times.ts';

interface Filters
  extends Options,
    Partial<Record<'state' | 'severity' | 'team' | 'search' | 'limit' | 'after', string>> {
  all?: boolean;
}

export async function listIncidents(options: Filters): Promise<void> {
  const { severity, team, search, limit, after, state = options.all ? 'all' : 'open' } = options;
  const api = connect(options);
  const page = await api.get<Page<Incident>>('/incidents', { state, severity, team, q: search, limit, after });
  print(options, page, () => {
    if (page.items.length === 0) {
      const none = `No ${state === 'open' ? 'open ' : ''}incidents${options.state || severity || team || search ? ' match' : ''}.`;
      return [state === 'open' ? `${none} --all also lists those that have ended.` : none];
    }
    const rows = page.items.map((one) => [
      one.id,
      one.severity,
      one.state,
      age(one.createdAt),
      notes(one).join(', '),
      one.title,
    ]);
    const more = page.next ? [`${rows.length} of ${page.total}. For the next page, add --after ${page.next}`] : [];
    return [...table([['ID', 'SEVERITY', 'STATE', 'AGE', 'NOTE', 'TITLE'], ...rows]), ...more];
  });
}

export async function showIncident(options: Options, id: string): Promise<void> {
  const api = connect(options);
  const incident = await api.get<IncidentDetail>(at`/incidents/${id}`);
  print(options, incident, () => incidentView(incident));
}
