import { randomUUID } from 'node:crypto';
import { type Alert, createRecorder, isNamespaceName, KINDS, kindNamed } from '@dod/cluster';
import { type Inquiry, investigate, renderMarkdown, renderReport } from '@dod/investigation';
import { createRedactor, recalling } from '@dod/observations';
import { Refusal, SECOND, timeLimit } from '@dod/runtime';
import { optionalConfig } from '../optional-config.ts';
import { print } from '../terminal.ts';
import { type OpenCluster, openCluster } from './cluster.ts';

export interface Options {
  namespace?: string;
  allNamespaces?: boolean;
  context?: string;
  cluster?: string;
  from?: string;
  record?: string;
  config?: string;
  model: boolean;
  modelOnly?: boolean;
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

/** Watchdog and its like have the severity `none`. */
const complaintsIn = (alerts: Alert[], namespace: string | undefined): Alert[] =>
  alerts.filter(
    ({ labels }) => labels.severity !== 'none' && (!namespace || (labels.namespace ?? namespace) === namespace),
  );

export async function diagnose(what: string | undefined, options: Options): Promise<void> {
  const { allNamespaces, record } = options;
  const target = what === undefined ? undefined : parseTarget(what);
  const isNode = target?.kind === 'Node';
  if (target && allNamespaces && !isNode)
    throw new Refusal('invalid', `Give the namespace of ${what} with -n, in place of -A.`);
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new Refusal('invalid', `"${options.namespace}" is not the name of a namespace.`);
  }

  const config = await optionalConfig(options);
  const language = config?.language ?? 'en';
  const hasModel = options.model && Boolean(config?.models.light ?? config?.models.power);
  if (options.modelOnly && !hasModel)
    throw new Refusal('invalid', '--model-only needs a --config that has `models`, and no --no-model.');
  const budget = timeLimit(BUDGET_MS);
  const redact = recalling(createRedactor(randomUUID()));
  const recorder = record === undefined ? undefined : createRecorder(redact);
  const open = (until: AbortSignal): Promise<OpenCluster> =>
    openCluster(options, config, { redact, budget: until, tap: recorder?.tap });
  const { usualScope, prometheus: direct, ...cluster } = await open(budget);
  const usual = await usualScope();
  const namespace = allNamespaces || isNode ? undefined : (options.namespace ?? usual.namespace);
  const isUnasked = !target && !allNamespaces && options.namespace === undefined;
  const scope = isUnasked ? usual : { namespace, target };
  const prometheus = direct && (recorder?.tapped(direct) ?? direct);
  const byCode = await investigate({ ...cluster, prometheus, scope, language, budget });
  const alerts = complaintsIn(cluster.source.alerts ?? [], scope.namespace);
  const place = { cluster: cluster.cluster?.name ?? '', namespace: scope.namespace };
  const knowledge = config?.runbooks.length
    ? await (await import('./runbooks.ts')).citeRunbook(byCode.report, { config, redact, alerts, place })
    : undefined;
  const report =
    config && hasModel
      ? await (await import('./model.ts')).withModel(
          { ...byCode, ...scope, target: scope.target, alerts },
          { config, options, redact, open, knowledge },
        )
      : byCode.report;
  const render = options.format === 'markdown' ? renderMarkdown : renderReport;
  print({ json: options.format === 'json' }, report, () => render(report, language));
  if (record !== undefined) await recorder?.save(record, cluster.now, scope);
}
