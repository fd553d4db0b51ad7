// Parses a person's description of a fix into actions. It gives none unless it understands the whole text.
import { type Action, actionSchema } from '@dod/procedures';

/** The incident's own workload, which is meant where a step names none. */
export interface AffectedWorkload {
  kind: string;
  namespace: string | null;
  name: string;
}

const BETWEEN_STEPS = /\n|&&|[;,，；。]|\.(?:\s|$)|\b(?:and|then)\b|然后|并且?|再/i;
const FILLER = /^(?:[-*$>]|\d+[.)、]?(?= |$)|(?:i|we|just|ran|by)\b|我们?|先|执行了?|\s)+|`/gi;
/** Matches read-only steps, which are skipped because a run verifies its own result. */
const READ_ONLY_STEP =
  /^(?:kubectl (?:get|describe|logs|top|rollout status) [^|<>$]*|it recovered|waited|恢复了?|就好了)?$/i;
const KINDS: [RegExp, string][] = [
  [/^deploy(?:ments?)?(?:\.apps)?$/i, 'Deployment'],
  [/^(?:sts|statefulsets?)(?:\.apps)?$/i, 'StatefulSet'],
  [/^(?:ds|daemonsets?)(?:\.apps)?$/i, 'DaemonSet'],
];

function parseCommand(command: string, workload: AffectedWorkload): unknown {
  const flags = new Map<string, string>();
  const rest = command.replace(/ (-n|-c|--[a-z]+)[ =](\S+)/g, (_all, flag: string, value: string) => {
    flags.set({ '-n': '--namespace', '-c': '--containers' }[flag] ?? flag, value);
    return '';
  });
  const [, verb, word = '', name] =
    /^kubectl (rollout restart|scale|set resources) ([\w.]+)[ /](\S+)$/.exec(rest) ?? [];
  const take = (flag: string): string | undefined => {
    const value = flags.get(flag);
    flags.delete(flag);
    return value;
  };
  const kind = KINDS.find(([pattern]) => pattern.test(word))?.[1];
  const target = { kind, namespace: take('--namespace') ?? workload.namespace, name };
  const amounts = (flag: string): object | undefined => {
    const [resource, amount] = take(flag)?.split('=') ?? [];
    return resource === undefined ? undefined : { [resource]: amount };
  };
  const step =
    verb === 'scale'
      ? { type: 'scale', target, replicas: Number(take('--replicas')) }
      : verb === 'set resources'
        ? {
            type: 'set_resources',
            target,
            container: take('--containers'),
            limits: amounts('--limits'),
            requests: amounts('--requests'),
          }
        : { type: 'restart', target };
  // A flag such as --context or --dry-run changes what the command means.
  return flags.size > 0 ? undefined : step;
}

function parseSentence(sentence: string, workload: AffectedWorkload): unknown {
  const plain = sentence
    .toLowerCase()
    .replace(/\b(?:the|it|its|up|out|pods?|replicas?|deployment|service)\b|了|一下|服务|个?副本/g, ' ')
    .replace(/(重启|扩容|到|至|把)/g, ' $1 ')
    .split(' ')
    .filter((word) => word !== '' && word !== '把' && word !== workload.name)
    .join(' ');
  if (/^(?:restart(?:ed|ing)?|重启)$/.test(plain)) return { type: 'restart', target: workload };
  const [, replicas] = /^(?:scal(?:e|ed|ing) to|扩容 [到至]) (\d+)$/.exec(plain) ?? [];
  return replicas && { type: 'scale', target: workload, replicas: Number(replicas) };
}

export function parseFixSteps(text: string, workload: AffectedWorkload): Action[] | undefined {
  const parts = text
    .split(BETWEEN_STEPS)
    .map((part) => part.replace(FILLER, '').replace(/\s+/g, ' ').trim())
    .filter((part) => !READ_ONLY_STEP.test(part));
  const steps = parts.flatMap(
    (part) =>
      actionSchema.safeParse((part.startsWith('kubectl ') ? parseCommand : parseSentence)(part, workload)).data ?? [],
  );
  return steps.length > 0 && steps.length === parts.length ? steps : undefined;
}
