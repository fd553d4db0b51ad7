import type { Analyzer } from '../analyzer.ts';
import { admissionDenied } from './admission/denied.ts';
import { quotaOnPods } from './admission/quota.ts';
import { quotaOnServices } from './admission/quota-services.ts';
import { serviceAccountMissing } from './admission/service-account.ts';
import { configMissing } from './config-missing.ts';
import { crashLoop } from './crash-loop.ts';
import { imagePull } from './image-pull.ts';
import { schedulerDown } from './nodes/scheduler-down.ts';
import { sickNode } from './nodes/sick-node.ts';
import { oomKilled } from './oom-killed.ts';
import { rolloutStuck } from './rollout-stuck.ts';
import { neverScheduled } from './scheduling/never-scheduled.ts';
import { unschedulable } from './scheduling/unschedulable.ts';
import { startFailed } from './start-failed.ts';
import { claims } from './storage/claims.ts';
import { mountFailed } from './storage/mount-failed.ts';
import { volumeErrors } from './storage/volume-errors.ts';
import { unexplained } from './unexplained.ts';

/** Of two equally sure hypotheses about one resource, the earlier analyzer's wins. */
export const ANALYZERS: Analyzer[] = [
  sickNode,
  schedulerDown,
  serviceAccountMissing,
  quotaOnPods,
  quotaOnServices,
  admissionDenied,
  claims,
  mountFailed,
  volumeErrors,
  unschedulable,
  neverScheduled,
  oomKilled,
  imagePull,
  configMissing,
  startFailed,
  crashLoop,
  rolloutStuck,
  unexplained,
];
