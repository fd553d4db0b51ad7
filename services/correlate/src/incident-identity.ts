import { createHash } from 'node:crypto';
import {
  type AlertSubject,
  findAlertNamespace,
  findAlertSubject,
  findMappedWorkload,
  formatAlertSubject,
  getAlertEnvironment,
  getAlertGroupKey,
} from '@dod/alerts';
import { type Config, findClusterConfig } from '@dod/config';
import { type Text, text } from '@dod/runtime';
import { findRoutedTeam, getEnvironment } from '@dod/teams';
import type { AlertRow } from './alert-notices.ts';

const LONGEST_KEY = 400;
const LONGEST_TITLE = 200;

/** What an incident takes from the alert that opens it. */
export interface IncidentIdentity {
  groupKey: string;
  title: string;
  cluster: string;
  namespace: string | null;
  subject: AlertSubject | null;
  team: string | null;
}

function shorten(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${Array.from(text)
        .slice(0, length - 1)
        .join('')}…`;
}

/** `about` is worded as a group key is, such as `service cart in staging`. */
function titleMessage(alert: string, about: string): Text {
  const chinese = about
    .replace(/^service /, '服务 ')
    .replace(/^host /, '主机 ')
    .replace(/ in (\S+)$/, '，环境 $1');
  return text(`${alert} on ${about}`, `${alert}（${chinese}）`);
}

export function getIncidentIdentity(
  config: Config,
  alert: Pick<AlertRow, 'cluster' | 'name' | 'labels'>,
): IncidentIdentity {
  const cluster = findClusterConfig(config, alert.cluster)?.name ?? alert.cluster;
  const withName = alert.labels.alertname === undefined ? { alertname: alert.name, ...alert.labels } : alert.labels;
  const subject = findMappedWorkload(config.workload_mappings, withName) ?? findAlertSubject(alert.labels);
  // It is an index key, and no real namespace is this long.
  const namespace =
    shorten((subject ? subject.namespace : findAlertNamespace(alert.labels)) ?? '', LONGEST_TITLE) || null;
  const team = findRoutedTeam(config, { cluster, namespace }, alert.labels)?.name ?? null;
  const group = getAlertGroupKey(alert, subject);
  // The configured environment is left out, so that alerts with and without the label still share an incident.
  const named = subject ? getAlertEnvironment(alert.labels) : '';
  const where = named === '' || named === getEnvironment(config, { cluster, namespace }) ? '' : ` in ${named}`;
  // One workload is one incident. Without one, a shared name is no reason to hide an alert from its own team.
  const key = JSON.stringify(subject ? [cluster, group + where] : [cluster, group, team]);
  const about = subject
    ? formatAlertSubject(subject) + where
    : group.startsWith('alert ')
      ? findAlertNamespace(alert.labels)
      : group;
  return {
    groupKey: key.length <= LONGEST_KEY ? key : createHash('sha256').update(key).digest('hex'),
    title: shorten(about ? titleMessage(alert.name, about)[config.language] : alert.name, LONGEST_TITLE),
    cluster,
    namespace,
    subject: subject ?? null,
    team,
  };
}
