// Runs the helm program with the executor's own credentials.
import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findClusterConfig } from '@dod/config';
import { MINUTE_MS, Outage, Refusal, text } from '@dod/runtime';
import type { Dependencies } from '../dependencies.ts';
import { truncateMiddle } from '../truncate.ts';
import { formatHelmRollbackCommand, type HelmHistory, type HelmRelease, helmHistorySchema } from './release.ts';

export interface HelmClient {
  /** Refuses unless Helm rollbacks are switched on, and gives the command for a person to run. */
  requireEnabled(release: HelmRelease, revision: number | undefined): void;
  history(release: HelmRelease): Promise<HelmHistory>;
  /** The objects of a revision as YAML. It holds secrets. */
  manifest(release: HelmRelease, revision: number): Promise<string>;
  rollback(release: HelmRelease, revision: number): Promise<void>;
}

const HOOK_TIMEOUT = '2m';
/** Helm is never stopped before its own time limit, as that would leave the release pending, and block every upgrade. */
const KILL_AFTER = 10 * MINUTE_MS;
const MAX_OUTPUT_BYTES = 32 * 2 ** 20;
const UNREACHABLE = /cluster unreachable|connection refused|i\/o timeout|TLS handshake timeout/i;
const NOT_INSTALLED = text(
  'The helm program is not installed where the executor runs. Put it on the PATH.',
  '执行器所在环境没有安装 helm。请将其加入 PATH。',
);

export function createHelmClient(
  { config, kubeconfig, redact }: Pick<Dependencies, 'config' | 'kubeconfig' | 'redact'>,
  cluster: string,
): HelmClient {
  const context = findClusterConfig(config, cluster)?.context;
  // These variables would send helm to another cluster than the one that the executor reads.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('HELM_KUBE'));
  const env = {
    ...Object.fromEntries(inherited),
    KUBECONFIG: kubeconfig,
    KUBECACHEDIR: join(tmpdir(), 'dod-kube-cache'),
  };

  function run({ namespace }: HelmRelease, args: string[]): Promise<string> {
    const all = [...args, `--namespace=${namespace}`, ...(context ? [`--kube-context=${context}`] : [])];
    return new Promise((resolve, reject) => {
      execFile('helm', all, { env, timeout: KILL_AFTER, maxBuffer: MAX_OUTPUT_BYTES }, (error, stdout, stderr) => {
        if (!error) return resolve(stdout);
        if (error.code === 'ENOENT') return reject(new Refusal('invalid', NOT_INSTALLED));
        const why = truncateMiddle(
          redact(
            stderr
              .split(/^Error: /m)
              .at(-1)
              ?.trim() || error.message,
          ),
          1000,
        );
        if (error.signal || UNREACHABLE.test(why)) return reject(new Outage(`Helm got no answer: ${why}`));
        reject(new Refusal('invalid', text(`helm ${args[0]} failed: ${why}`, `helm ${args[0]} 失败：${why}`)));
      });
    });
  }

  return {
    requireEnabled(release, revision) {
      if (config.features.enable_helm_rollback) return;
      const command = formatHelmRollbackCommand(release, revision) + (context ? ` --kube-context ${context}` : '');
      throw new Refusal(
        'forbidden',
        text(
          `Helm rollbacks are switched off (features.enable_helm_rollback). To do it yourself, run: ${command}`,
          `Helm 回滚未启用（features.enable_helm_rollback）。如需手动回滚，请执行：${command}`,
        ),
      );
    },
    history: async (release) =>
      helmHistorySchema.parse(JSON.parse(await run(release, ['history', release.name, '--output=json']))),
    manifest: (release, revision) => run(release, ['get', 'manifest', release.name, `--revision=${revision}`]),
    async rollback(release, revision) {
      await run(release, ['rollback', release.name, String(revision), `--timeout=${HOOK_TIMEOUT}`]);
    },
  };
}
