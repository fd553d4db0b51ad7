import type { Labels } from '@dod/cluster';
import type { EvidenceSource } from '../evidence-source.ts';

const MAX_ALERTS = 3;

/** A rule gives a series for each of its alerts. Alertmanager may have added labels to those of the series. */
const matchesAlert = (series: Labels, alert: Labels): boolean =>
  Object.entries(series).every(([name, value]) => (alert[name] ?? value) === value);

export const explainAlerts: EvidenceSource = async ({ alerts, prometheus }) => {
  const values = await Promise.all(
    alerts
      .filter(({ expression }) => expression)
      .slice(0, MAX_ALERTS)
      .map(async ({ labels, expression = '' }) => {
        const samples = (await prometheus?.instant(labels.alertname ?? 'alert', expression)) ?? [];
        return samples.filter((one) => matchesAlert(one.labels, labels)).slice(0, MAX_ALERTS);
      }),
  );
  return { findings: [], alertValues: values.flat().map(({ quote }) => quote) };
};
