import type { AlertWebhookSource } from './alert-source.ts';
import { alertmanagerSource } from './alertmanager.ts';
import { genericSource } from './generic.ts';
import { grafanaSource } from './grafana.ts';

export const ALERT_SOURCES: AlertWebhookSource[] = [alertmanagerSource, grafanaSource, genericSource];
