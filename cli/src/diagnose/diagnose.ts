import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { apiSource, connectCluster, isNamespaceName, KINDS, kindNamed } from '@dod/cluster';
import { type Inquiry, investigate, type Language, renderReport } from '@dod/investigation';
import { createRedactor } from '@dod/observations';
import { Refusal, SECOND } from '@dod/runtime';
import { print } from '../daily/terminal.ts';

export interface Options {
  namespace?: string;
  allNamespaces?: boolean;
  context?: string;
  config?: string;
  json?: boolean;
}

type Target = NonNullable<Inquiry['scope']['target']>;

const BUDGET_MS = 30 * SECOND;
const NOT_TARGETS = new Set(['Namespace', 'ConfigMap', 'ControllerRevision']);

function parseTarget(what: string): Target {
  const [word = '', name, ...rest] = what.split('/');
  if (word && name === undefined) return { kind: 'Workload', name: word };
  const kind = kindNamed(word);
  if (kind && !NOT_TARGETS.has(kind) && name && rest.length === 0) return { kind, name };
  const kinds = Object.keys(KINDS).filter((one) => !NOT_TARGETS.has(one));
  throw new Refusal('invalid', `"${what}" is not KIND/NAME. The kinds are ${kinds.join(', ')}.`);
}

/** A person at a terminal expects kubectl's default file. The services never read it. */
function findKubeconfig(): string | undefined {
  const usual = join(homedir(), '.kube', 'config');
  return process.env.KUBECONFIG || (existsSync(usual) ? usual : undefined);
}

async function languageIn(file: string | undefined): Promise<Language> {
  return file ? (await (await import('@dod/config')).loadConfig(file)).language : 'en';
}

export async function diagnose(what: string | undefined, options: Options): Promise<void> {
  const { context, allNamespaces } = options;
  const target = what === undefined ? undefined : parseTarget(what);
  const isNode = target?.kind === 'Node';
  if (target && allNamespaces && !isNode)
    throw new Refusal('invalid', `Give the namespace of ${what} with -n, in place of -A.`);
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new Refusal('invalid', `"${options.namespace}" is not the name of a namespace.`);
  }

  const language = await languageIn(options.config ?? process.env.DOD_CONFIG);
  const api = connectCluster({ kubeconfig: findKubeconfig(), context });
  // A kubeconfig that cannot be used fails every read as well, and the report then says why.
  const namespace =
    allNamespaces || isNode ? undefined : (options.namespace ?? (await api.defaultNamespace().catch(() => 'default')));
  const budget = AbortSignal.timeout(BUDGET_MS);
  const source = apiSource(api, createRedactor(randomUUID()), budget);
  const { report } = await investigate({
    source,
    scope: { namespace, target },
    now: new Date(),
    language,
    budget,
    context,
  });
  print(options, report, () => renderReport(report, language));
}
