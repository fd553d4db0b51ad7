import type { Incident, IncidentDetail, Page } from '@dod/console';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { localize, translate } from '../language.ts';
import { formatTable, printResult } from '../terminal-output.ts';
import { translateColumns, translateValue } from '../value-labels.ts';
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
      const none = translate(
        `No ${state === 'open' ? 'open ' : ''}incidents${options.state || severity || team || search ? ' match' : ''}.`,
        `没有${options.state || severity || team || search ? '符合条件的' : ''}${state === 'open' ? '未结束的' : ''}事件。`,
      );
      return [
        state === 'open'
          ? translate(`${none} --all also lists those that have ended.`, `${none}加 --all 可同时列出已结束的事件。`)
          : none,
      ];
    }
    const rows = page.items.map((incident) => [
      incident.id,
      translateValue(incident.severity),
      localize(INCIDENT_STATE_LABELS[incident.state]),
      formatAge(incident.createdAt),
      listIncidentFlags(incident).join(translate(', ', '，')),
      incident.title,
    ]);
    const more = page.next
      ? [
          translate(
            `${rows.length} of ${page.total}. For the next page, add --after ${page.next}`,
            `显示 ${rows.length} 条，共 ${page.total} 条。如需下一页，请加 --after ${page.next}`,
          ),
        ]
      : [];
    return [...formatTable([translateColumns('ID', 'SEVERITY', 'STATE', 'AGE', 'NOTE', 'TITLE'), ...rows]), ...more];
  });
}

const HISTORY_SHOWN = 50;

export async function showIncident(options: ApiCommandOptions & { all?: boolean }, id: string): Promise<void> {
  const query = { history: options.all || options.json ? 'all' : undefined };
  const incident = await createApiClient(options).get<IncidentDetail>(apiPath`/incidents/${id}`, query);
  const history = options.all ? incident.history : incident.history.slice(-HISTORY_SHOWN);
  printResult(options, incident, () => formatIncident({ ...incident, history }));
}
