import { randomUUID } from 'node:crypto';
import { createRecorder, isNamespaceName, KINDS, kindNamed } from '@dod/cluster';
import { type Inquiry, investigate, renderMarkdown, renderReport } from '@dod/investigation';
import { createRedactor } from '@dod/observations';
import { Refusal, SECOND } from '@dod/runtime';
import { print } from '../daily/terminal.ts';
import { openCluster } from './cluster.ts';

export interface Options {
  namespace?: string;
  allNamespaces?: boolean;
  context?: string;
  cluster?: string;
  from?: string;
  record?: string;
  config?: string;
  format: 'text' | 'markdown' | 'json';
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

export async function diagnose(what: string | undefined, options: Options): Promise<void> {
  const { allNamespaces, record } = options;
  const target = what === undefined ? undefined : parseTarget(what);
  const isNode = target?.kind === 'Node';
  if (target && allNamespaces && !isNode)
    throw new Refusal('invalid', `Give the namespace of ${what} with -n, in place of -A.`);
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new Refusal('invalid', `"${options.namespace}" is not the name of a namespace.`);
  }

  const file = options.config ?? process.env.DOD_CONFIG;
  const config = file ? await (await import('@dod/config')).loadConfig(file) : undefined;
  const language = config?.language ?? 'en';
  const budget = AbortSignal.timeout(BUDGET_MS);
  const redact = createRedactor(randomUUID());
  const recorder = record === undefined ? undefined : createRecorder(redact);
  const {
    usualScope,
    prometheus: direct,
    ...cluster
  } = await openCluster(options, config, {
    redact,
    budget,
    tap: recorder?.tap,
  });
  const usual = await usualScope();
  const namespace = allNamespaces || isNode ? undefined : (options.namespace ?? usual.namespace);
  const isUnasked = !target && !allNamespaces && options.namespace === undefined;
  const scope = isUnasked ? usual : { namespace, target };
  const prometheus = direct && (recorder?.tapped(direct) ?? direct);
  const { report } = await investigate({ ...cluster, prometheus, scope, language, budget });
  const render = options.format === 'markdown' ? renderMarkdown : renderReport;
  print({ json: options.format === 'json' }, report, () => render(report, language));
  if (record !== undefined) await recorder?.save(record, cluster.now, scope);
}
