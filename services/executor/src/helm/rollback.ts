// The helm_rollback action: its preview, and its step of the engine.
import type { Redact } from '@dod/observations';
import { type ActionPreview, describeTarget } from '@dod/procedures';
import { type Language, Refusal, type Text, text } from '@dod/runtime';
import type { ActionStep, TargetHealth } from '../engine/action-step.ts';
import type { ActionOfType, HealthBaseline } from '../kubernetes/action-definition.ts';
import type { KubernetesClient } from '../kubernetes/client.ts';
import { fetchLiveTargetOrRefuse } from '../kubernetes/dry-run.ts';
import type { Workload } from '../kubernetes/objects.ts';
import { findOverwritingControllers } from '../kubernetes/overwriting-controllers.ts';
import { countRestartsByPod } from '../kubernetes/pod-health.ts';
import { createKubernetesStep } from '../kubernetes/step.ts';
import { checkRolloutHealth, hasOnlyPreRollbackPods, listActivePods } from '../kubernetes/workload-rollout.ts';
import type { HelmClient } from './client.ts';
import { diffHelmManifests } from './manifest-diff.ts';
import { chooseRollbackRevisions, findHelmRelease, type HelmRelease, wasRevisionDeployed } from './release.ts';

type HelmRollback = ActionOfType<'helm_rollback'>;
type Note = { release: HelmRelease; from: number; to: number; baseline: HealthBaseline };

export interface KubernetesAndHelmClients {
  api: KubernetesClient;
  helm: HelmClient;
}

const revisionMessage = (revision: number): Text => text(`revision ${revision}`, `版本 ${revision}`);

async function readRollback(
  { api, helm }: KubernetesAndHelmClients,
  action: HelmRollback,
): Promise<Omit<Note, 'baseline'> & Pick<ActionPreview, 'uid' | 'priors'> & { live: Workload }> {
  const live = (await fetchLiveTargetOrRefuse(api, action)) as Workload;
  const release = findHelmRelease(live.metadata);
  if (release?.name !== action.release) {
    const target = describeTarget(action.target);
    throw new Refusal(
      'conflict',
      text(
        `${target} is not part of the Helm release ${action.release}.`,
        `${target} 不属于 Helm release ${action.release}。`,
      ),
    );
  }
  helm.requireEnabled(release, action.toRevision);
  const { from, to } = chooseRollbackRevisions(release.name, await helm.history(release), action.toRevision);
  return { live, release, from, to, uid: live.metadata.uid, priors: { revision: String(from), restores: String(to) } };
}

export async function previewHelmRollback(
  clients: KubernetesAndHelmClients,
  action: HelmRollback,
  redact: Redact,
  language: Language,
): Promise<ActionPreview> {
  const { api, helm } = clients;
  const { live, release, from, to, uid, priors } = await readRollback(clients, action);
  const { changes, deletesObjects } = diffHelmManifests(
    ...(await Promise.all([helm.manifest(release, from), helm.manifest(release, to)])),
    redact,
    language,
  );
  if (changes.length === 0)
    throw new Refusal(
      'conflict',
      text(
        `Revisions ${to} and ${from} of the Helm release ${release.name} hold the same objects, so a rollback would change nothing.`,
        `Helm release ${release.name} 的版本 ${to} 和 ${from} 内容相同，回滚不会带来任何变化。`,
      ),
    );
  const diff = [
    {
      path: `Helm release ${release.name}`,
      before: revisionMessage(from)[language],
      after: revisionMessage(to)[language],
    },
    ...changes,
    {
      path: text(`Pods of ${describeTarget(action.target)}`, `${describeTarget(action.target)} 的 Pod`)[language],
      before: null,
      after: text('restarted, if the rollback starts no new pod', '若回滚没有启动新的 Pod，则重启')[language],
    },
  ];
  const overwrittenBy = await findOverwritingControllers({ api, action, live }, diff, [action], redact, language);
  return {
    uid,
    priors,
    diff,
    reduces: deletesObjects,
    undoable: true,
    overwrittenBy,
  };
}

export function createHelmRollbackStep(
  clients: KubernetesAndHelmClients,
  cluster: string,
  action: HelmRollback,
  at: Date,
): ActionStep<Note> {
  const { api, helm } = clients;
  const restart = createKubernetesStep(api, cluster, { type: 'restart', target: action.target }, at);

  async function checkWorkload(baseline: HealthBaseline): Promise<TargetHealth> {
    const context = { api, action, live: (await fetchLiveTargetOrRefuse(api, action)) as Workload };
    const health = await checkRolloutHealth(context, baseline);
    if (health.state !== 'healthy' || !(await hasOnlyPreRollbackPods(context, baseline))) return health;
    const target = describeTarget(action.target);
    const reason = text(
      `Restart ${target}, to show that its pods can start with the restored configuration.`,
      `重启 ${target}，以确认其 Pod 能用恢复的配置启动。`,
    );
    return { state: 'stuck', reason, followUp: await restart.prepare() };
  }

  return {
    action,
    target: restart.target,
    idempotent: false,

    async prepare() {
      const { live, release, from, to, uid, priors } = await readRollback(clients, action);
      const pods = await listActivePods(api, live);
      const baseline = { restarts: countRestartsByPod(pods), earlierPods: pods.map(({ metadata }) => metadata.uid) };
      const note = { release, from, to, baseline };
      const send = (): Promise<Note> => helm.rollback(release, to).then(() => note);
      return { uid, priors, undo: { ...action, toRevision: from }, note, send };
    },

    async findWriteOutcome({ release, from, to }) {
      const next = (await helm.history(release)).find(({ revision }) => revision > from);
      if (!next) return 'untouched';
      return next.description === `Rollback to ${to}` && wasRevisionDeployed(next) ? 'applied' : 'unknown';
    },

    async check({ release, from, baseline }) {
      const health = await checkWorkload(baseline);
      // Each look at the history starts a program, so it waits until the answer matters.
      if (health.state === 'pending' || health.state === 'unnoticed') return health;
      if ((await helm.history(release)).at(-1)?.revision === from + 1) return health;
      const reason = text(
        `Someone else changed the Helm release ${release.name} before the rollback could be verified.`,
        `验证完成前，他人修改了 Helm release ${release.name}。`,
      );
      return { state: 'overtaken', reason };
    },
  };
}
