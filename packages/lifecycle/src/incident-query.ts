import type { IncidentState } from './transitions.ts';

/** A search for incidents. An incident must match every field that is given. */
export interface IncidentQuery {
  clusters?: string[] | undefined;
  namespace?: string | undefined;
  workload?: string | undefined;
  alertName?: string | undefined;
  since?: Date | undefined;
  hasEnded?: boolean;
  /** At least one must be in the title, the diagnosis or the feedback. Those with the most come first. */
  words?: string[] | undefined;
  /** Finds incidents of the same workload or alert. With `words`, matching either is enough. */
  like?: { id: string; groupKey: string; labels: Record<string, string> } | undefined;
  limit: number;
}

/** A stored incident, with its diagnosis and people's feedback on it. */
export interface IncidentRecord {
  id: string;
  title: string;
  state: IncidentState;
  cluster: string;
  createdAt: Date;
  endedAt: Date | null;
  resolution: string | null;
  diagnosed: string | null;
  verdict: string | null;
  actualRootCause: string | null;
  actualResolution: string | null;
}
