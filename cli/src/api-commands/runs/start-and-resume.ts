// dod run and dod resume.
import type { CurrentUser, Page, Run } from '@dod/console';
import { type Checkpoint, matchNameLoosely, type ProcedureSummary, type RunPreview } from '@dod/procedures';
import { translate } from '../../language.ts';
import { formatTable, type OutputLine, prefixLines, printResult, writeLines } from '../../terminal-output.ts';
import { type ApiClient, apiPath, createApiClient } from '../api-client.ts';
import { readTextFile } from '../read-text-file.ts';
import { buildRunRequest, type RunRequestOptions } from './build-request.ts';
import { type FollowRunOptions, followRun } from './follow.ts';
import { fetchModelNotes } from './model-notes.ts';
import { toParameterFlag } from './parameter-flags.ts';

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

function formatUsage({ usage, parameters }: ProcedureSummary): OutputLine[] {
  const rows = parameters.map(({ name, required, secret, configured, description, default: usual }) => [
    secret ? name : toParameterFlag(name),
    configured ? translate('configured', '已配置') : required ? translate('required', '必填') : String(usual ?? ''),
    secret
      ? translate('Only in --params FILE, or in the environment', '只能通过 --params FILE 或环境变量给出')
      : description,
  ]);
  const table = rows.length > 0 ? [translate('Parameters:', '参数：'), ...formatTable(rows, '  ')] : [];
  return [...prefixLines('', usage), '', ...table];
}

export async function runProcedure(given: StartOptions, name?: string, parameterFlags: string[] = []): Promise<void> {
  const options = { ...given, parameterFlags };
  if (name?.startsWith('-'))
    throw new Error(
      translate(
        'Name the procedure before its parameters: dod run PROCEDURE --NAME VALUE',
        '请把流程名写在参数之前：dod run PROCEDURE --NAME VALUE',
      ),
    );
  const api = createApiClient(options);
  if (name === undefined) {
    const list = await fetchProcedures(api);
    return printResult(options, list, () => formatTable(list.items.map((one) => [one.name, one.description])));
  }
  const procedure = await findProcedure(api, name);
  if (options.usage) return printResult(options, procedure, () => formatUsage(procedure));
  const request = await buildRunRequest(options, procedure);
  if (!options.preview) return followRun(options, (await api.post<Run>('/runs', request)).id, undefined);
  const preview = await api.post<RunPreview>('/runs/preview', request);
  printResult(options, preview, () => prefixLines('', preview.text));
  if (preview.missing.length > 0)
    throw new Error(
      translate(
        `It cannot run without ${preview.missing.join(', ')}.`,
        `缺少 ${preview.missing.join(', ')}，无法执行。`,
      ),
    );
  writeLines(await fetchModelNotes(options, '/runs/preview', { body: request }));
}

async function readCheckpoint(file: string): Promise<Partial<Checkpoint>> {
  const text = await readTextFile(file);
  try {
    return Object(JSON.parse(text)) as Partial<Checkpoint>;
  } catch {
    throw new Error(
      translate(
        `${file} is not valid JSON. Give the checkpoint as it was saved.`,
        `${file} 不是有效的 JSON。请提供保存时原样的检查点。`,
      ),
    );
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
  if (!run)
    throw new Error(
      translate(
        'There is no run to resume. Name one of dod runs, or give --checkpoint.',
        '没有可续跑的执行。请指定 dod runs 中的一个，或给出 --checkpoint。',
      ),
    );
  return run.id;
}

async function resumeFrom(api: ApiClient, options: StartOptions, checkpoint: Partial<Checkpoint>): Promise<Run> {
  const procedure = await findProcedure(api, checkpoint.procedure ?? 'pam-deploy');
  const { strategy, params, language } = await buildRunRequest(options, procedure);
  return api.post('/runs/resume', { checkpoint, strategy, params, language });
}

export async function resumeRun(own: StartOptions, first?: string, others: string[] = []): Promise<void> {
  // The id may be left out, and then the first word is a parameter's flag.
  const [given, parameterFlags] = first?.startsWith('-') ? [undefined, [first, ...others]] : [first, others];
  const options = { ...own, parameterFlags };
  if (given && options.checkpoint)
    throw new Error(translate('Give a run or --checkpoint, not both.', '执行编号和 --checkpoint 只能给出其一。'));
  if (options.approveRollback && !options.ip)
    throw new Error(
      translate(
        '--approve-rollback is for one host. Name it with --ip.',
        '--approve-rollback 只针对一台主机。请用 --ip 指定。',
      ),
    );
  const api = createApiClient(options);
  const since = new Date();
  let run: Run;
  if (options.checkpoint) run = await resumeFrom(api, options, await readCheckpoint(options.checkpoint));
  else {
    const path = apiPath`/runs/${given ?? (await findRunToResume(api))}`;
    const changes = options.params ?? options.set ?? options.targetIp ?? options.strategy ?? parameterFlags[0];
    run = changes
      ? await resumeFrom(api, options, await api.get(`${path}/checkpoint`))
      : await api.post(`${path}/resume`);
  }
  await followRun(options, run.id, since);
}
