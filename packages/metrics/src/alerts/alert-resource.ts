// Names what an alert is about.
import { findAlertSubject, findServiceName } from '@dod/alerts';
import type { ClusterAlert, Labels, ObjectRef } from '@dod/cluster';
import type { MetricCheck } from '@dod/config';
import { listCheckLabels } from '../checks/run-checks.ts';
import { formatLabels } from '../messages/format.ts';
import { SCRAPE_LABEL_PATTERN } from './breakdown.ts';

const MAX_LABELS = 4;
const DETAIL_LABEL =
  /^(fstype|sloth_id|sloth_window|uid|id|image|master_uuid|source_uuid|metrics_path|prometheus.*|endpoint|__name__)$/;
/** Labels whose values change when a pod is replaced. */
const PASSING_LABEL = /(^|_)(instance|pod|node|version|revision|hash)(_name)?$/;

/** `labels` are those of the alert's series, and of whatever accounts for its change. */
export function findAlertResource({ labels: given }: ClusterAlert, labels: Labels, checks: MetricCheck[]): ObjectRef {
  const subject = findAlertSubject(given);
  const check = checks.find(({ kind }) => kind);
  const [label = ''] = check ? listCheckLabels(check) : [];
  const name = labels[label];
  const isWorkload = subject && subject.kind !== 'Node' && !subject.name.includes('exporter');
  if (check?.kind && name && !(isWorkload && label === 'instance' && !['Host', 'Endpoint'].includes(check.kind)))
    return { kind: check.kind, name: check.kind === 'Host' ? name.replace(/:\d+$/, '') : name };
  // Only a cluster can tell that a scraped machine is one of its nodes.
  if (subject?.kind === 'Node' && !given.node) return { kind: 'Host', name: subject.name };
  if (subject)
    return { kind: subject.kind, ...(subject.namespace && { namespace: subject.namespace }), name: subject.name };
  const service = findServiceName(given) ?? given.sloth_service ?? given.app ?? given.job;
  return service ? { kind: 'Service', name: service } : { kind: 'Alert', name: given.alertname ?? 'alert' };
}

/** The alert's name, with the values that tell apart its series on one resource, such as two disks. */
export function formatAlertDetail(name: string, labels: Labels, resource: ObjectRef): string {
  const isTelling = ([label, value]: [string, string]): boolean =>
    value !== resource.name &&
    ![DETAIL_LABEL, SCRAPE_LABEL_PATTERN, PASSING_LABEL].some((pattern) => pattern.test(label));
  const values = Object.entries(labels)
    .filter(isTelling)
    .sort(([one], [other]) => (one < other ? -1 : 1));
  return [name, ...values.slice(-MAX_LABELS).map(([, value]) => value)].join(':');
}

/** The alert's name, with the few labels that tell its series from the others. */
export function formatAlertSeriesName(name: string, labels: Labels): string {
  const all = Object.entries(labels).filter(([label]) => !DETAIL_LABEL.test(label));
  const telling = all.filter(
    ([label, value]) =>
      !SCRAPE_LABEL_PATTERN.test(label) || (label === 'service' && findServiceName({ service: value })),
  );
  const shown = (telling.length > 0 ? telling : all).slice(-MAX_LABELS);
  return shown.length > 0 ? `${name} (${formatLabels(Object.fromEntries(shown))})` : name;
}
