import type { Analyzer } from '../analyzer.ts';
import { configMissing } from './config-missing.ts';
import { crashLoop } from './crash-loop.ts';
import { imagePull } from './image-pull.ts';
import { oomKilled } from './oom-killed.ts';
import { rolloutStuck } from './rollout-stuck.ts';
import { startFailed } from './start-failed.ts';
import { unexplained } from './unexplained.ts';

/** Of two equally sure hypotheses about one resource, the earlier analyzer's wins. */
export const ANALYZERS: Analyzer[] = [
  oomKilled,
  imagePull,
  configMissing,
  startFailed,
  crashLoop,
  rolloutStuck,
  unexplained,
];
