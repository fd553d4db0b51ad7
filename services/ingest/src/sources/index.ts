import { alertmanager } from './alertmanager.ts';
import { generic } from './generic.ts';
import { grafana } from './grafana.ts';
import type { AlertSource } from './source.ts';

export const SOURCES: AlertSource[] = [alertmanager, grafana, generic];
