import { randomUUID } from 'node:crypto';
import { type ClusterAlert, createRecorder, isValidNamespaceName } from '@dod/cluster';
import type { Config } from '@dod/config';
import {
  type InvestigationRequest,
  investigate,
  type Report,
  renderReportForTerminal,
  renderReportMarkdown,
  withReportSummary,
} from '@dod/investigation';
import { recordMetricSources } from '@dod/metrics';
import { createRedactor, type Redact, withRememberedSecrets } from '@dod/observations';
import { Refusal, SECOND_MS, type Text, timeoutSignal } from '@dod/runtime';
import { getLanguage, untranslated } from '../language.ts';
import { loadOptionalConfig } from '../optional-config.ts';
import { printResult, writeLines } from '../terminal-output.ts';
import { findFiringAlerts } from './firing-alerts.ts';
import { recordLogStore } from './log-store-recording.ts';
import { mergeReports } from './merge-reports.ts';
import { diagnoseRefusals, diagnosisScopeMessages } from './messages.ts';
import { type DiagnosisSources, openDiagnosisSources } from './open-sources.ts';
import type { DiagnoseOptions } from './options.ts';
import { type DiagnosisTarget, invalidTargetRefusal, parseDiagnosisTarget } from './parse-target.ts';

const BUDGET_MS = 30 * SECOND_MS;

/** Keeps the namespace's alerts, without always-firing ones such as Watchdog, whose severity is `none`. */
const filterRelevantAlerts = (alerts: ClusterAlert[], namespace: string | undefined): ClusterAlert[] =>
  alerts.filter(
    ({ labels }) => labels.severity !== 'none' && (!namespace || (labels.namespace ?? namespace) === namespace),
  );

interface Command {
  options: DiagnoseOptions;
  config: Config | undefined;
  target: DiagnosisTarget | undefined;
  hasModel: boolean;
  redact: Redact;
  recorder: ReturnType<typeof createRecorder> | undefined;
}

interface Diagnosis {
  report: Report;
  scope: InvestigationRequest['scope'];
  now: Date;
  source: Text;
}

async function diagnoseNamespace(command: Command, given: string | undefined): Promise<Diagnosis> {
  const { options, config, target, hasModel, redact, recorder } = command;
  const language = getLanguage();
  const budget = timeoutSignal(BUDGET_MS);
  const open = (until: AbortSignal): Promise<DiagnosisSources> =>
    openDiagnosisSources(options, config, given, { redact, budget: until, tap: recorder?.onRead });
  const { defaultScope, describe, ...cluster } = await open(budget);
  const contextScope = await defaultScope();
  const namespace = options.allNamespaces || target?.kind === 'Node' ? undefined : (given ?? contextScope.namespace);
  const usesDefaultScope = !target && !options.allNamespaces && given === undefined;
  const scope = usesDefaultScope ? contextScope : { namespace, target };
  const metrics =
    cluster.metrics && recorder ? recordMetricSources(cluster.metrics, cluster.now, recorder.record) : cluster.metrics;
  const logStore = cluster.logStore && recorder ? recordLogStore(cluster.logStore, recorder.record) : cluster.logStore;
  const request = { ...cluster, metrics, logStore, scope, budget };
  const live = options.from === undefined ? metrics?.prometheus : undefined;
  const firing = live ? await findFiringAlerts(live, request) : (cluster.alerts ?? []);
  if (firing.length > 0) recorder?.record('alerts', firing);
  if (!cluster.source) recorder?.record('kubectl', undefined);
  const byCode = await investigate({ ...request, alerts: firing, language });
  if (target && byCode.isKindUnknown) throw invalidTargetRefusal(`${target.kind}/${target.name}`);
  const where = { scope, now: cluster.now, source: await describe() };
  if (byCode.condition === 'absent' || (cluster.source && byCode.isScopeUnread && byCode.condition === 'unknown'))
    return { ...where, report: { ...byCode.report, context: undefined } };
  const alerts = filterRelevantAlerts([...firing, ...(cluster.source?.alerts ?? [])], scope.namespace);
  const place = { cluster: cluster.cluster?.name ?? '', namespace: scope.namespace };
  const knowledge = config?.runbooks.length
    ? await (await import('./cite-runbook.ts')).citeRunbook(byCode.report, { config, redact, alerts, place })
    : undefined;
  const report =
    config && hasModel
      ? await (await import('./revise-with-model.ts')).reviseReportWithModel(
          { ...byCode, ...scope, target: scope.target, alerts },
          { config, options, redact, open, knowledge },
        )
      : byCode.report;
  return { ...where, report };
}

export async function runDiagnoseCommand(what: string | undefined, options: DiagnoseOptions): Promise<void> {
  const { allNamespaces, record, namespace: names = [] } = options;
  const target = parseDiagnosisTarget(what, options.selector);
  if (what !== undefined && allNamespaces && target?.kind !== 'Node')
    throw new Refusal('invalid', diagnoseRefusals.namespaceNeeded(what));
  const invalid = names.find((name) => !isValidNamespaceName(name));
  if (invalid !== undefined) throw new Refusal('invalid', diagnoseRefusals.invalidNamespace(invalid));

  const config = await loadOptionalConfig(options);
  const language = getLanguage();
  const hasModel = options.model && Boolean(config?.models.light ?? config?.models.power);
  if (options.modelOnly && !hasModel) throw new Refusal('invalid', diagnoseRefusals.modelNeeded);
  const redact = withRememberedSecrets(createRedactor(randomUUID()));
  const recorder = record === undefined ? undefined : createRecorder(redact);
  const diagnose = (namespace?: string): Promise<Diagnosis> =>
    diagnoseNamespace({ options, config, target, hasModel, redact, recorder }, namespace);
  const [firstName, ...otherNames] = new Set(names);
  const all = await Promise.all([diagnose(firstName), ...otherNames.map(diagnose)]);
  const [first] = all;
  const report = all.length === 1 ? first.report : mergeReports(all.map((one) => one.report));

  const format = options.output ?? options.format;
  const namespaces = all.flatMap(({ scope }) => scope.namespace ?? []);
  const pointsToAll = namespaces.length > 0 && report.findings.length === 0 && what === undefined;
  const heading = diagnosisScopeMessages.heading(first.source, namespaces, pointsToAll)[language];
  // Only plain text has room for the heading. The other formats are read by programs, or pasted elsewhere.
  if (format === 'text') writeLines([untranslated(heading), '']);
  else if (process.stderr.isTTY) writeLines([untranslated(heading)], process.stderr);
  const render = format === 'markdown' ? renderReportMarkdown : renderReportForTerminal;
  const summarized = withReportSummary(report, language);
  printResult({ json: format === 'json' }, summarized, () => render(summarized, language).map(untranslated));
  if (!report.context) process.exitCode = 1;
  if (record !== undefined) await recorder?.save(record, first.now, first.scope);
}
