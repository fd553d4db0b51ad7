// A real Prometheus on loopback, with hours of history that promtool wrote, evaluating real rules.
import { execFile } from 'node:child_process';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { stringify } from 'yaml';
import { launchPrometheus } from './prometheus.ts';

const STEP_SECONDS = 30;
const PAST_MINUTES = 180;
/** The history runs on past the present, so that a slow test still finds fresh samples. */
const FUTURE_MINUTES = 15;

/** A value so many minutes from the present, which is negative in the past. Undefined is no sample. */
export type Curve = (minutes: number) => number | undefined;
/** By series, as the exposition format writes it. A counter's curve is its growth in each second. */
export interface Backfill {
  gauges?: Record<string, Curve>;
  counters?: Record<string, Curve>;
}

function writeSamples(series: string, curve: Curve, isCounter: boolean, now: number): string {
  let [lines, total] = ['', 0];
  for (let seconds = -PAST_MINUTES * 60; seconds <= FUTURE_MINUTES * 60; seconds += STEP_SECONDS) {
    const value = curve(seconds / 60);
    if (value === undefined) continue;
    total += value * STEP_SECONDS;
    lines += `${series} ${isCounter ? total : value} ${now + seconds}\n`;
  }
  return lines;
}

/** It is ready once every alerting rule fires. `now` is in Unix seconds. */
export async function startBackfilledPrometheus(
  histories: Backfill[],
  groups: { name: string; rules: any[] }[],
  now: number,
) {
  const folder = await mkdtemp(join(tmpdir(), 'dod-prometheus-'));
  const samples = histories.flatMap(({ gauges = {}, counters = {} }) => [
    ...Object.entries(gauges).map(([series, curve]) => writeSamples(series, curve, false, now)),
    ...Object.entries(counters).map(([series, curve]) => writeSamples(series, curve, true, now)),
  ]);
  await writeFile(join(folder, 'history.txt'), `${samples.join('')}# EOF\n`);
  await promisify(execFile)('promtool', ['tsdb', 'create-blocks-from', 'openmetrics', 'history.txt', '.'], {
    cwd: folder,
  });
  await writeFile(join(folder, 'rules.yml'), stringify({ groups }));
  const settings = {
    global: { evaluation_interval: '4s' },
    rule_files: ['rules.yml'],
    // The samples of recording rules are older than the last of the history.
    storage: { tsdb: { out_of_order_time_window: '6h' } },
  };
  return launchPrometheus(folder, settings, async (url) => {
    const { data }: any = await (await fetch(`${url}/api/v1/rules?type=alert`)).json();
    const quiet = data.groups.flatMap(({ rules }) => rules).filter(({ state }) => state !== 'firing');
    if (data.groups.length === 0 || quiet.length > 0)
      throw new Error(`Not firing: ${quiet.map(({ name }) => name).join(', ')}`);
  });
}
