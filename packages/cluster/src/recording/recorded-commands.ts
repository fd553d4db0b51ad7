import { groupBy } from '@dod/runtime';
import { type KubectlCommand, parseKubectlCommand } from '../kubectl-output/command-line.ts';
import { API_NAMES_BY_KIND } from '../model/kinds.ts';

/** One recorded command and what it printed. Unless it is about all namespaces, its namespace is filled in. */
export interface RecordedCommand {
  line: string;
  command: KubectlCommand;
  text: string;
}

const findPrintedNamespace = (text: string): string | undefined =>
  /^Namespace: +([a-z\d-]+)|"namespace": ?"([a-z\d-]+)"|^ {2,4}namespace: ([a-z\d-]+)/m
    .exec(text)
    ?.slice(1)
    .find(Boolean);

function findMostCommon(names: (string | undefined)[]): string | undefined {
  return [...groupBy(names.filter(Boolean), String)].sort((one, other) => other[1].length - one[1].length)[0]?.[0];
}

const isNamespaced = ({ kind }: KubectlCommand): boolean =>
  !kind || kind === 'Event' || !API_NAMES_BY_KIND[kind].clusterWide;

/** A command without `-n` gets the namespace that such commands print most, or else the requested one. */
export function parseRecordedCommands(
  outputs: Record<string, string>,
  requestedNamespace: string | undefined,
): RecordedCommand[] {
  const entries = Object.entries(outputs).flatMap(([line, text]) => {
    const command = parseKubectlCommand(line);
    return command ? [{ line: line.trim().replace(/^(?:\$ )?kubectl\s+/, ''), command, text }] : [];
  });
  const withoutNamespace = entries.filter(
    ({ command }) => !command.namespace && !command.allNamespaces && isNamespaced(command),
  );
  const defaultNamespace =
    findMostCommon(
      withoutNamespace.map(({ command, text }) => (command.verb === 'logs' ? undefined : findPrintedNamespace(text))),
    ) ??
    requestedNamespace ??
    findMainNamespace(entries) ??
    'default';
  for (const { command } of withoutNamespace) command.namespace = defaultNamespace;
  return entries;
}

export function findMainNamespace(entries: RecordedCommand[]): string | undefined {
  return findMostCommon(
    entries.map(({ command }) => (isNamespaced(command) && !command.allNamespaces ? command.namespace : undefined)),
  );
}
