import { defaultConfig, listConfigWarnings, loadConfig } from '@dod/config';
import { readRunningInstance, resolveDataFolder } from '../../data-folder.ts';
import { readEnv, readServerUrlFromEnv } from '../../env-variables.ts';
import { getOwnLanguage, translate, untranslated } from '../../language.ts';
import { formatTable, printResult, styleLine } from '../../terminal-output.ts';
import { translateValue } from '../../value-labels.ts';
import type { ServerCommandOptions } from '../index.ts';
import { checkAlertmanager, checkWebhook } from './alertmanager-and-webhooks.ts';
import { checkChats } from './chats.ts';
import { checkClusters } from './clusters.ts';
import { checkDutyLookupsAndJira } from './duty-lookups-and-jira.ts';
import { checkModels } from './models.ts';
import { checkPagerdutyAndEmail } from './pagerduty-and-email.ts';
import { checkFreeDiskSpace, checkNats, checkPostgres } from './postgres-nats-disk.ts';
import { createWarningCheckResult, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';
import { checkTools } from './tools.ts';

const COLOURS = { ok: 'green', warning: 'yellow', failed: 'red' } as const;

/** What the options and the environment leave out is taken from the local `dod up`. */
async function runAllChecks(options: ServerCommandOptions): Promise<DoctorCheckResult[]> {
  const folder = resolveDataFolder(options.dataDir);
  const running = readRunningInstance(folder);
  const file = options.config || running?.configFile;
  const natsUrl = readServerUrlFromEnv('NATS_URL') ?? running?.natsUrl;

  let config = defaultConfig();
  const loaded = await runDoctorCheck('config', '', async () => {
    config = await loadConfig(file);
    return file
      ? translate(`${file} is valid`, `${file} 有效`)
      : translate('no file, so the defaults hold', '没有配置文件，使用默认值');
  });
  const connections = await Promise.all([
    checkPostgres(readServerUrlFromEnv('DATABASE_URL') ?? running?.databaseUrl),
    checkNats(natsUrl, running?.ownNats === true && natsUrl === running.natsUrl),
    ...(running ? [checkFreeDiskSpace(folder)] : []),
    checkClusters(config, readEnv('KUBECONFIG') ?? running?.kubeconfig),
    ...config.alertmanagers.map(checkAlertmanager),
    ...[...config.webhooks, ...config.seatalk_webhooks].map(checkWebhook),
    checkChats(config),
    ...checkPagerdutyAndEmail(config),
    checkModels(config),
    ...checkDutyLookupsAndJira(config),
    ...checkTools(config),
  ]);
  const warnings = loaded.status === 'ok' ? listConfigWarnings(config, getOwnLanguage()) : [];
  return [
    loaded,
    ...warnings.map((text) => createWarningCheckResult('config', untranslated(text))),
    ...connections.flat(),
  ];
}

export async function runDoctor(options: ServerCommandOptions): Promise<void> {
  const checks = await runAllChecks(options);
  const failed = checks.filter(({ status }) => status === 'failed').map(({ name }) => name);
  printResult(options, { ok: failed.length === 0, checks }, () => {
    const rows = checks.flatMap(({ status, name, detail }) =>
      detail.split('\n').map((line) => ({ status, name, line })),
    );
    return formatTable(rows.map(({ status, name, line }) => [translateValue(status), name, line])).map((line, index) =>
      styleLine(COLOURS[rows[index]?.status ?? 'ok'], line),
    );
  });
  if (failed.length > 0)
    throw new Error(translate(`These checks failed: ${failed.join(', ')}.`, `以下检查未通过：${failed.join(', ')}。`));
}
