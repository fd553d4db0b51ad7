import { type Container, type ContainerLog, listClaimNames, type Pod } from '@dod/cluster';
import { findFatalLine, getMainLine, type LogLine, parseLogEntries } from '@dod/logs';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { getFailureStage, getLastExit } from '../../checks/pod-health.ts';
import { adviseWithKubectlDescribe, formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/storage.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
} from '../../types/index.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';

type Mount = NonNullable<Container['mounts']>[number];

const FULL = /no space left on device|ENOSPC|disk (?:is )?full|disk quota exceeded|设备上没有空间|磁盘空间不足/i;
const DENIED =
  /permission denied|operation not permitted|read-only file ?system|EACCES|EROFS|AccessDeniedException: \/|Access to the path .{1,200} is denied|wrong ownership|not writable|权限不够|只读文件系统/i;
/** The same errors from a socket, a database or a file watcher, and those that the program lived through. */
const NOT_A_VOLUME =
  /\b(?:bind|listen|dial|connect|socket|publickey|rpc error|inotify|watchers|exec|setrlimit|warn(?:ing)?|ignor\w+)\b|denied for (?:table|schema|database|relation|user)/i;
/** A program often says what failed, and then that it is giving up. */
const LAST_ENTRIES = 3;

function listFinalLines(log: ContainerLog): LogLine[] {
  const last = parseLogEntries(log)
    .slice(-LAST_ENTRIES)
    .filter(({ head }) => head.level !== 'warning');
  return [findFatalLine(log), ...last.map(getMainLine).reverse()].filter((line) => line !== undefined);
}

/** The mount that an error is about: the one that holds its path, or else the only one that data could be in. */
function findMount(line: string, { mounts = [] }: Container, { spec }: Pod): Mount | undefined {
  const paths = line.match(/(?<![\w./:])\/[\w.@/-]+/g) ?? [];
  const holding = mounts.filter(({ path }) => paths.some((one) => `${one}/`.startsWith(`${path.replace(/\/$/, '')}/`)));
  if (paths.length > 0) return holding.sort((one, other) => other.path.length - one.path.length)[0];
  return mounts.find(({ volume, path }) => {
    const from = spec?.volumes?.find(({ name }) => name === volume)?.from ?? [];
    return !path.startsWith('/var/run/secrets/') && from.every(({ kind }) => kind === 'PersistentVolumeClaim');
  });
}

function explain(
  candidate: CandidateWorkload,
  pod: Pod,
  container: Container,
  snapshot: ClusterSnapshot,
): Hypothesis[] {
  const status = pod.statuses?.find(({ name }) => name === container.name);
  // Between two crashes a container may be Ready.
  const isWell = status?.ready && !getFailureStage(pod, status, snapshot.now);
  if (!status || isWell || getLastExit(status)?.reason === 'OOMKilled') return [];
  const logs = snapshot.containerLogs(pod, container.name);
  const log = logs.find(findFatalLine) ?? logs.find(({ lines }) => lines.length > 0);
  const error = (log ? listFinalLines(log) : []).find(
    ({ message }) => (FULL.test(message) || DENIED.test(message)) && !NOT_A_VOLUME.test(message),
  );
  if (!error) return [];
  const line = error.message;
  const isFull = FULL.test(line);
  const mount = findMount(line, container, pod);
  // A file of the image that cannot be opened is the program's own fault.
  if (!mount && !isFull && !/read-only|EROFS/i.test(line)) return [];

  const who = formatContainerName(container.name, container.role);
  const volume = pod.spec?.volumes?.find(({ name }) => name === mount?.volume);
  const explanation: HypothesisWithoutResource = {
    cause: isFull ? 'volume-full' : 'volume-permission',
    certainty: 'confirmed',
    rootCause: isFull
      ? messages.volumeFullMessage(who, mount, volume, line)
      : messages.volumePermissionDeniedMessage(who, mount, container.runAsUser, line),
    evidence: quoteLogLine(log, error),
    advice: [
      adviseWithKubectlDescribe(
        isFull ? messages.FREE_VOLUME_SPACE_ADVICE : messages.FIX_VOLUME_PERMISSIONS_ADVICE,
        pod,
      ),
    ],
  };
  const fields = isFull ? /^volume/ : /^(?:volume|securityContext|image)/;
  return [blameWorkload(explanation, candidate, snapshot, createChangedFieldFilter(fields))];
}

/** A volume that is filling up shows nowhere in the API while its pods still run, so the alert is the evidence. */
function fromAlerts({ alerts, workloads }: ClusterSnapshot): Hypothesis[] {
  return alerts.flatMap((alert) => {
    const { persistentvolumeclaim: claim, namespace } = alert.labels;
    if (!claim || !/full|fill/i.test(alert.name)) return [];
    return workloads
      .filter(
        ({ resource, pods }) =>
          resource.namespace === namespace && pods.some((pod) => listClaimNames(pod).includes(claim)),
      )
      .map(({ resource }) => ({
        cause: 'volume-full',
        resource,
        certainty: 'likely',
        rootCause: messages.claimFillingUpMessage(claim, alert.name),
        evidence: quoteEvidence(alert, ...alert.lines),
        advice: [{ action: messages.FREE_VOLUME_SPACE_ADVICE, kubectl: `describe pvc/${claim} -n ${namespace}` }],
      }));
  });
}

/** A mounted volume that the program may not use, or has filled. */
export const volumeFullOrDeniedAnalyzer: Analyzer = {
  analyze: (snapshot) => [
    ...snapshot.candidates.flatMap((candidate) =>
      candidate.examined.flatMap((pod) =>
        (pod.spec?.containers ?? []).flatMap((one) => explain(candidate, pod, one, snapshot)),
      ),
    ),
    ...fromAlerts(snapshot),
  ],
};
