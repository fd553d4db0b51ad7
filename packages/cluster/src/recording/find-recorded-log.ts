import type { Redact } from '@dod/observations';
import type { LogRequest } from '../cluster-source.ts';
import { toContainerLog } from '../container-log.ts';
import { normalizeLineEndings } from '../kubectl-output/parse.ts';
import { type ContainerLog, toObjectKey } from '../model/object.ts';
import { CONTAINER_NAME_PLACEHOLDER, type Pod } from '../model/pod.ts';
import type { RecordingIndex } from './object-index.ts';
import type { RecordedCommand } from './recorded-commands.ts';

const FAILURE =
  /^(?:Error: )?(?:Error from server|error: (?:You must be|container \S+ is not valid|timed out waiting)|Unable to connect to the server|The connection to the server).*/;
const NO_SUCH_RUN = /\((?:BadRequest|NotFound)\)|timed out waiting/;
const NOTICES = /^(?:Error: )?(?:Found \d+ pods, using pod\/(\S+)\n)?(?:Defaulted container "([^"]+)".*\n?)?/;

/** `kubectl logs deployment/NAME` reads the pod with the highest score. */
const scorePodForLogs = ({ node, phase, ready }: Pod): number =>
  Number(node !== null) + Number(phase === 'Running') + Number(ready === true);

/** No run outlives these words. */
const DEATH = /Application run failed|APPLICATION FAILED TO START|Exception in thread "main"|^(?:\S+ )?panic: /m;

const hasCrashed = ({ ready, statuses }: Pod): boolean =>
  !ready && Boolean(statuses?.some(({ restarts, state }) => restarts || state?.is === 'terminated'));

function belongsTo(
  pod: Pod,
  { command: { kind, name } }: RecordedCommand,
  { getKind: shelf }: RecordingIndex,
): boolean {
  const { owner } = pod;
  if (!owner || kind !== 'Deployment') return kind === 'Service' ? false : owner?.kind === kind && owner?.name === name;
  return (shelf('ReplicaSet').objects.get(toObjectKey(owner))?.owner?.name ?? owner.name.replace(/-\w+$/, '')) === name;
}

/** A workload's log comes from one pod. If the output does not name it, that is one that crashed as the log did, or else any that kubectl would prefer. */
function isLogOfPod(entry: RecordedCommand, pod: Pod, named: string | undefined, objectIndex: RecordingIndex): boolean {
  if (entry.command.kind === 'Pod') return entry.command.name === pod.name;
  if (named) return named === pod.name;
  if (!belongsTo(pod, entry, objectIndex)) return false;
  const pods = ([...objectIndex.getKind('Pod').objects.values()] as Pod[]).filter(
    (other) => other.namespace === pod.namespace && belongsTo(other, entry, objectIndex),
  );
  if (pods.some(hasCrashed) && DEATH.test(entry.text)) return hasCrashed(pod);
  return !pods.some((other) => scorePodForLogs(other) > scorePodForLogs(pod));
}

/** The outputs that may hold a run of a container, those that name its pod first. */
function listOutputs(request: LogRequest, pod: Pod, entries: RecordedCommand[], objectIndex: RecordingIndex): string[] {
  const first = pod.spec?.containers.find(({ role }) => role === 'main')?.name;
  return entries
    .filter(({ command }) => command.previous === request.previous && command.namespace === pod.namespace)
    .sort((one, other) => Number(other.command.kind === 'Pod') - Number(one.command.kind === 'Pod'))
    .flatMap((entry) => {
      const [, named, defaulted] = NOTICES.exec(normalizeLineEndings(entry.text.slice(0, 2000))) ?? [];
      const container = entry.command.container ?? defaulted ?? first ?? request.container;
      const isOfContainer = request.container === CONTAINER_NAME_PLACEHOLDER || container === request.container;
      if (!isOfContainer || !isLogOfPod(entry, pod, named, objectIndex)) return [];
      const whole = normalizeLineEndings(entry.text);
      return named || defaulted ? whole.replace(NOTICES, '') : whole;
    });
}

/** Two commands for the current log were run at different times, so between them the container may have restarted. */
function findOtherRun([shown = '', ...others]: string[]): string | undefined {
  return others.find((text) => !FAILURE.test(text) && !shown.includes(text.trim()));
}

export function findRecordedLog(
  request: LogRequest,
  entries: RecordedCommand[],
  objectIndex: RecordingIndex,
  redact: Redact,
): ContainerLog | null | undefined {
  const pod = objectIndex.getKind('Pod').objects.get(toObjectKey(request.pod)) as Pod | undefined;
  if (!pod) return undefined;
  const [recorded] = listOutputs(request, pod, entries, objectIndex);
  const text =
    recorded ??
    (request.previous
      ? findOtherRun(listOutputs({ ...request, previous: false }, pod, entries, objectIndex))
      : undefined);
  if (text === undefined) return undefined;
  const failure = FAILURE.exec(text)?.[0];
  if (failure && !NO_SUCH_RUN.test(failure)) throw new Error(redact(failure));
  return failure ? null : toContainerLog(request, text, redact);
}
