import { defaultConfig, loadConfig, warningsAbout } from '@dod/config';
import { dataFolder, readRunning } from '../../data-folder.ts';
import { address, variable } from '../../environment.ts';
import { print, styled, table } from '../../terminal.ts';
import type { Options } from '../index.ts';
import { checkAlertmanager, checkWebhook } from './alerting.ts';
import { checkChats } from './chats.ts';
import { check, type Finding, warning } from './check.ts';
import { checkClusters } from './clusters.ts';
import { checkEscalation } from './escalation.ts';
import { checkModels } from './models.ts';
import { checkDisk, checkNats, checkPostgres } from './servers.ts';
import { checkTools } from './tools.ts';

const COLOURS = { ok: 'green', warning: 'yellow', failed: 'red' } as const;

/** What the options and the environment leave out is taken from the local `dod up`. */
async function examine(options: Options): Promise<Finding[]> {
  const folder = dataFolder(options.dataDir);
  const running = readRunning(folder);
  const file = options.config || running?.configFile;
  const natsUrl = address('NATS_URL') ?? running?.natsUrl;

  let config = defaultConfig();
  const loaded = await check('config', '', async () => {
    config = await loadConfig(file);
    return file ? `${file} is valid` : 'no file, so the defaults hold';
  });
  const connections = await Promise.all([
    checkPostgres(address('DATABASE_URL') ?? running?.databaseUrl),
    checkNats(natsUrl, running?.ownNats === true && natsUrl === running.natsUrl),
    ...(running ? [checkDisk(folder)] : []),
    checkClusters(config, variable('KUBECONFIG') ?? running?.kubeconfig),
    ...config.alertmanagers.map(checkAlertmanager),
    ...[...config.webhooks, ...config.seatalk_webhooks].map(checkWebhook),
    checkChats(config),
    checkModels(config),
    ...checkEscalation(config),
    ...checkTools(config),
  ]);
  const warnings = loaded.status === 'ok' ? warningsAbout(config) : [];
  return [loaded, ...warnings.map((text) => warning('config', text)), ...connections.flat()];
}

export async function doctor(options: Options): Promise<void> {
  const checks = await examine(options);
  const failed = checks.filter(({ status }) => status === 'failed').map(({ name }) => name);
  print(options, { ok: failed.length === 0, checks }, () => {
    const rows = checks.flatMap(({ status, name, detail }) => detail.split('\n').map((line) => [status, name, line]));
    return table(rows).map((line, index) => styled(COLOURS[rows[index]?.[0] as Finding['status']], line));
  });
  if (failed.length > 0) throw new Error(`These checks failed: ${failed.join(', ')}.`);
}
