import { groupBy } from '@dod/runtime';
import { KINDS } from '../model/kinds.ts';
import { type Command, parseCommand } from '../text/command.ts';

/** One recorded command and what it printed. Unless it is about all namespaces, its namespace is filled in. */
export interface Entry {
  line: string;
  command: Command;
  text: string;
}

const namespaceShown = (text: string): string | undefined =>
  /^Namespace: +([a-z\d-]+)|"namespace": ?"([a-z\d-]+)"/m.exec(text)?.slice(1).find(Boolean);

function commonest(names: (string | undefined)[]): string | undefined {
  return [...groupBy(names.filter(Boolean), String)].sort((one, other) => other[1].length - one[1].length)[0]?.[0];
}

const isNamespaced = ({ kind }: Command): boolean => !kind || kind === 'Event' || !KINDS[kind].clusterWide;

/** A command with no `-n` ran in its context's namespace: the one that such commands show, or else the one asked about. */
export function toEntries(outputs: Record<string, string>, asked: string | undefined): Entry[] {
  const entries = Object.entries(outputs).flatMap(([line, text]) => {
    const command = parseCommand(line);
    return command ? [{ line: line.trim().replace(/^(?:\$ )?kubectl\s+/, ''), command, text }] : [];
  });
  const unplaced = entries.filter(
    ({ command }) => !command.namespace && !command.allNamespaces && isNamespaced(command),
  );
  const home =
    commonest(unplaced.map(({ command, text }) => (command.verb === 'logs' ? undefined : namespaceShown(text)))) ??
    asked ??
    mainNamespace(entries) ??
    'default';
  for (const { command } of unplaced) command.namespace = home;
  return entries;
}

/** The namespace that most of the commands are about. */
export function mainNamespace(entries: Entry[]): string | undefined {
  return commonest(
    entries.map(({ command }) => (isNamespaced(command) && !command.allNamespaces ? command.namespace : undefined)),
  );
}
