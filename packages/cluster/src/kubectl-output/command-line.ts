import { type Kind, parseKind } from '../model/kinds.ts';

/** Whether it shows nothing but custom resources. */
export const showsOnlyCustomResources = ({ kind, listedKinds, otherKinds }: KubectlCommand): boolean =>
  otherKinds.length > 0 && !kind && listedKinds.length === 0;

/** The parts of a kubectl command line that are needed to parse its output. */
export interface KubectlCommand {
  verb: 'get' | 'describe' | 'logs';
  /** Undefined for several kinds at once, as in `get all`. */
  kind: Kind | 'Event' | undefined;
  /** The kinds of which it shows every object in its namespace. */
  listedKinds: Kind[];
  /** The words that name no kind of the model, and so may name custom kinds. */
  otherKinds: string[];
  /** Whether it shows only some of the objects of its kinds. */
  isNarrowed: boolean;
  name: string | undefined;
  namespace: string | undefined;
  allNamespaces: boolean;
  output: string | undefined;
  container: string | undefined;
  previous: boolean;
}

const LONG_NAMES: Record<string, string> = {
  n: 'namespace',
  o: 'output',
  l: 'selector',
  c: 'container',
  A: 'all-namespaces',
  p: 'previous',
  L: 'label-columns',
};
const TAKES_VALUE =
  /^(?:namespace|output|(?:field-)?selector|container|label-columns|context|kubeconfig|cluster|sort-by|tail|since(?:-time)?|for|types|request-timeout|chunk-size|limit-bytes|as)$/;
const ALL: Kind[] = [
  'Pod',
  'Service',
  'DaemonSet',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'HorizontalPodAutoscaler',
  'CronJob',
  'Job',
];
const NEVER_CUSTOM = /^(?:all|secrets?|)$/i;

function splitFlags(line: string): { words: string[]; flags: Map<string, string> } {
  const given = (line.match(/(?:[^\s'"]|'[^']*'|"[^"]*")+/g) ?? []).map((word) => word.replace(/['"]/g, ''));
  const words: string[] = [];
  const flags = new Map<string, string>();
  for (let word = given.shift(); word !== undefined; word = given.shift()) {
    const [, long, short = '', value = ''] = /^(?:--([\w-]+)|-(\w))=?(.*)$/.exec(word) ?? [];
    const flag = long ?? LONG_NAMES[short] ?? short;
    if (flag) flags.set(flag, value || (TAKES_VALUE.test(flag) ? (given.shift() ?? '') : 'true'));
    else if (!/^\d?>/.test(word)) words.push(word);
  }
  return { words, flags };
}

const parseResource = (word: string): KubectlCommand['kind'] =>
  /^(?:ev|events?)(?:\.|$)/i.test(word) ? 'Event' : parseKind(word);

/** Undefined for a command that says nothing about the model, such as `top pods` or `get secrets`. */
export function parseKubectlCommand(line: string): KubectlCommand | undefined {
  const [head = '', ...pipes] = line.split('|');
  const { words, flags } = splitFlags(head);
  const start = words.findIndex((word) => /^(?:get|describe|logs|events)$/i.test(word));
  if (start === -1) return undefined;
  const [first = '', ...rest] = words.slice(start);
  const verb = first.toLowerCase();
  const [subject = '', second] = verb === 'events' ? ['events'] : rest;
  const [resource = '', name] = subject.includes('/')
    ? subject.split('/')
    : verb === 'logs'
      ? ['pod', subject]
      : [subject, second];
  const kinds = resource.split(',').flatMap((word) => (word === 'all' ? ALL : (parseResource(word) ?? [])));
  const otherKinds = resource
    .split(',')
    .filter((word) => verb !== 'logs' && !parseResource(word) && !NEVER_CUSTOM.test(word));
  if (kinds.length + otherKinds.length === 0) return undefined;

  const isNarrowed = name !== undefined || pipes.length > 0 || flags.has('selector') || flags.has('field-selector');
  const isMixed = resource.includes(',') || kinds.length > 1 || (subject.includes('/') && verb === 'get' && second);
  return {
    verb: verb === 'logs' || verb === 'describe' ? verb : 'get',
    kind: isMixed ? undefined : kinds[0],
    listedKinds: isNarrowed ? [] : kinds.filter((kind) => kind !== 'Event'),
    otherKinds,
    isNarrowed,
    name,
    namespace: flags.get('namespace'),
    allNamespaces: flags.get('all-namespaces') === 'true',
    output: flags.get('output')?.toLowerCase(),
    container: flags.get('container') ?? (verb === 'logs' ? second : undefined),
    previous: flags.get('previous') === 'true',
  };
}
