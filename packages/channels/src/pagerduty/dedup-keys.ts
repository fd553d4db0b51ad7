// PagerDuty rings only once for an alert. So a page that follows an acknowledgement or a resolve opens a new alert.

export interface SentPage {
  incidentId: string;
  version: number;
  createdAt: Date;
}

export interface IncidentHistoryEntry {
  version: number;
  event: string;
  to: string;
}

/** After one of these, nobody should be disturbed until the next page. */
export const stopsPaging = ({ event }: { event: string }): boolean => ['acked', 'snoozed', 'silenced'].includes(event);
export const endsIncident = ({ to }: { to: string }): boolean => to === 'RESOLVED' || to === 'CLOSED';

/** Of an incident's pages, oldest first, the ones that open an alert. */
export function listPagesThatOpenAlerts(pages: SentPage[], history: IncidentHistoryEntry[]): SentPage[] {
  const stops = history.filter((entry) => stopsPaging(entry) || endsIncident(entry));
  return pages.filter(({ version }, index) => {
    const previous = pages[index - 1];
    return !previous || stops.some((stop) => stop.version > previous.version && stop.version <= version);
  });
}

/** The dedup key names the page that opened the alert. Its time tells two installations apart. */
export function formatPagerdutyDedupKey({ incidentId, version, createdAt }: SentPage): string {
  return `dod-${incidentId}-v${version}-${createdAt.getTime()}`;
}

export function parsePagerdutyDedupKey(key: string): SentPage | undefined {
  const [, incidentId, version, time] = /^dod-(INC-\d+)-v(\d{1,9})-(\d{1,14})$/.exec(key) ?? [];
  return incidentId ? { incidentId, version: Number(version), createdAt: new Date(Number(time)) } : undefined;
}
