// dod run and dod resume.
import type { CurrentUser, Page, Run } from '@dod/console';
import { type Checkpoint, matchNameLoosely, type ProcedureSummary, type RunPreview } from '@dod/procedures';
import { formatTable, printResult } from '../../terminal-output.ts';
import { type ApiClient, apiPath, createApiClient } from '../api-client.ts';
import { readTextFile } from '../read-text-file.ts';
import { buildRunRequest, type RunRequestOptions } from './build-request.ts';
import { type FollowRunOptions, followRun } from './follow.ts';

interface StartOptions extends FollowRunOptions, RunRequestOptions {
  preview?: boolean;
  usage?: boolean;
  checkpoint?: string;
}

export const fetchProcedures = (api: ApiClient): Promise<{ items: ProcedureSummary[] }> => api.get('/procedures');

async function findProcedure(api: ApiClient, name: string): Promise<ProcedureSummary> {
  const byName = new Map((await fetchProcedures(api)).items.map((one) => [one.name, one]));
  return byName.get(matchNameLoosely('procedure', name, [...byName.keys()])) as ProcedureSummary;
}

export async function runProcedure(options: StartOptions, name?: string): Promise<void> {
  const api = createApiClient(options);
  if (name === undefined) {
    const list = await fetchProcedures(api);
    return printResult(options, list, () => formatTable(list.items.map((one) => [one.name, one.description])));
  }
  const procedure = await findProcedure(api, name);
  if (options.usage) return printResult(options, procedure, () => procedure.usage.split('\n'));
  const request = await buildRunRequest(options, procedure);
  if (!options.preview) return followRun(options, (await api.post<Run>('/runs', request)).id, undefined);
  const preview = await api.post<RunPreview>('/runs/preview', request);
  printResult(options, preview, () => preview.text.split('\n'));
  if (preview.missing.length > 0) throw new Error(`It cannot run without ${preview.missing.join(', ')}.`);
}

async function readCheckpoint(file: string): Promise<Partial<Checkpoint>> {
  const text = await readTextFile(file);
  try {
    return Object(JSON.parse(text)) as Partial<Checkpoint>;
  } catch {
    throw new Error(`${file} is not valid JSON. Give the checkpoint as it was saved.`);
  }
}

/** Picks the caller's latest run, or else an unfinished one. An older failure may have been fixed since. */
async function findRunToResume(api: ApiClient): Promise<string> {
  const [me, { items }] = await Promise.all([
    api.get<CurrentUser>('/me'),
    api.get<Page<Run>>('/runs', { limit: '500' }),
  ]);
  const runs = items.filter(({ procedure }) => procedure);
  const own = runs.find(({ requestedBy }) => requestedBy === me.name);
  const run = own && own.status !== 'succeeded' ? own : runs.find(({ endedAt }) => !endedAt);
  if (!run) throw new Error('There is no run to resume. Name one of dod runs, or give --checkpoint.');
  return run.id;
}

async function resumeFrom(api: ApiClient, options: StartOptions, checkpoint: Partial<Checkpoint>): Promise<Run> {
  const procedure = await findProcedure(api, checkpoint.procedure ?? 'pam-deploy');
  const { strategy, params } = await buildRunRequest(options, procedure);
  return api.post('/runs/resume', { checkpoint, strategy, params });
}

export async function resumeRun(options: StartOptions, given?: string): Promise<void> {
  if (given && options.checkpoint) throw new Error('Give a run or --checkpoint, not both.');
  if (options.approveRollback && !options.ip) throw new Error('--approve-rollback is for one host. Name it with --ip.');
  const api = createApiClient(options);
  const since = new Date();
  let run: Run;
  if (options.checkpoint) run = await resumeFrom(api, options, await readCheckpoint(options.checkpoint));
  else {
    const path = apiPath`/runs/${given ?? (await findRunToResume(api))}`;
    const changes = options.params ?? options.set ?? options.targetIp ?? options.strategy;
    run = changes
      ? await resumeFrom(api, options, await api.get(`${path}/checkpoint`))
      : await api.post(`${path}/resume`);
  }
  await followRun(options, run.id, since);
}
