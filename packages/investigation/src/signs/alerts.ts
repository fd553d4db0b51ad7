import type { Alert, Observed } from '@dod/cluster';

export interface FiringAlert extends Alert, Observed {
  name: string;
  /** Its name and its annotations, each of which can be quoted. */
  lines: string[];
}

export function observeAlert(alert: Alert, index: number): FiringAlert {
  const name = alert.labels.alertname ?? 'alert';
  const lines = [name, ...Object.values(alert.annotations)];
  const text = (): string => [...lines, ...Object.entries(alert.labels).map((pair) => pair.join('='))].join('\n');
  return { ...alert, name, lines, observation: { source: `alerts/${index + 1}/${name}`, text } };
}
