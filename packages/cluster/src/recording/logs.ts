import type { Redact } from '@dod/observations';
import { toContainerLog } from '../container-log.ts';
import { normalizeLineEndings } from '../kubectl-output/parse.ts';
import { type ContainerLog, toObjectKey } from '../model/object.ts';
import { type Pod, UNNAMED_CONTAINER } from '../model/pod.ts';
import type { LogRequest } from '../source.ts';
import type { RecordingIndex } from './object-index.ts';
import type { RecordedCommand } from './recorded-commands.ts';

const FAILURE =
  /^(?:Error: )?(?:Error from server|error: (?:You must be|container \S+ is not valid|timed out waiting)|Unable to connect to the server|The connection to the server).*/;
const NO_SUCH_RUN = /\((?:BadRequest|NotFound)\)|timed out waiting/;
const NOTICES = /^(?:Error: )?(?:Found \d+ pods, using pod\/(\S+)\n)?(?:Defaulted container "([^"]+)".*\n?)?/;

/** `kubectl logs deployment/NAME` reads the pod with the highest score. */
const scorePodForLogs = ({ node, phase, ready }: Pod): number =>
  Number(node !== null) + Number(phase === 'Running') + Number(ready === true);

function belongsTo(
  pod: Pod,
  { command: { kind, name } }: RecordedCommand,
  { getKind: shelf }: RecordingIndex,
): boolean {
  const { owner } = pod;
  if (!owner || kind !== 'Deployment') return kind === 'Service' ? false : owner?.kind === kind && owner?.name === name;
  return (shelf('ReplicaSet').objects.get(toObjectKey(owner))?.owner?.name ?? owner.name.replace(/-\w+$/, '')) === name;
}

/** A workload's log comes from one pod. If the output does not name it, any pod that kubectl would prefer matches. */
function isLogOfPod(entry: RecordedCommand, pod: Pod, named: string | undefined, objectIndex: RecordingIndex): boolean {
  if (entry.command.kind === 'Pod') return entry.command.name === pod.name;
  if (named) return named === pod.name;
  if (!belongsTo(pod, entry, objectIndex)) return false;
  const pods = [...objectIndex.getKind('Pod').objects.values()] as Pod[];
  return !pods.some(
    (other) =>
      other.namespace === pod.namespace &&
      scorePodForLogs(other) > scorePodForLogs(pod) &&
      belongsTo(other, entry, objectIndex),
  );
}

export function findRecordedLog(
  request: LogRequest,
  entries: RecordedCommand[],
  objectIndex: RecordingIndex,
  redact: Redact,
): ContainerLog | null | undefined {
  const pod = objectIndex.getKind('Pod').objects.get(toObjectKey(request.pod)) as Pod | undefined;
  if (!pod) return undefined;
  const first = pod.spec?.containers.find(({ role }) => role === 'main')?.name;
  const candidates = entries
    .filter(({ command }) => command.previous === request.previous && command.namespace === pod.namespace)
    .sort((one, other) => Number(other.command.kind === 'Pod') - Number(one.command.kind === 'Pod'));
  for (const entry of candidates) {
    const [, named, defaulted] = NOTICES.exec(normalizeLineEndings(entry.text.slice(0, 2000))) ?? [];
    const container = entry.command.container ?? defaulted ?? first ?? request.container;
    if (
      (request.container !== UNNAMED_CONTAINER && container !== request.container) ||
      !isLogOfPod(entry, pod, named, objectIndex)
    )
      continue;
    const whole = normalizeLineEndings(entry.text);
    const text = named || defaulted ? whole.replace(NOTICES, '') : whole;
    const failure = FAILURE.exec(text)?.[0];
    if (failure && !NO_SUCH_RUN.test(failure)) throw new Error(redact(failure));
    return failure ? null : toContainerLog(request, text, redact);
  }
  return undefined;
}
