import { alertmanagerSource } from './alertmanager.ts';
import { genericSource } from './generic.ts';
import { grafanaSource } from './grafana.ts';
import type { AlertSource } from './source.ts';

export const ALERT_SOURCES: AlertSource[] = [alertmanagerSource, grafanaSource, genericSource];
