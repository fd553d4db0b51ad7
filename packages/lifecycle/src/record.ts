import type { State } from './transitions.ts';

/** Every part that is given must hold. */
export interface IncidentQuery {
  clusters?: string[] | undefined;
  namespace?: string | undefined;
  workload?: string | undefined;
  alertName?: string | undefined;
  since?: Date | undefined;
  hasEnded?: boolean;
  /** At least one must be in the title, the diagnosis or the feedback. Those with the most come first. */
  words?: string[] | undefined;
  /** Others of its workload or its alert. With `words`, either is enough. */
  like?: { id: string; groupKey: string; labels: Record<string, string> } | undefined;
  limit: number;
}

/** An incident as it is remembered: what it was, what was found, and what people said of that. */
export interface IncidentOnRecord {
  id: string;
  title: string;
  state: State;
  cluster: string;
  createdAt: Date;
  endedAt: Date | null;
  resolution: string | null;
  diagnosed: string | null;
  verdict: string | null;
  actualRootCause: string | null;
  actualResolution: string | null;
}
