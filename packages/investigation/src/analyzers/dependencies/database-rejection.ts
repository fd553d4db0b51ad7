import type { ClusterEvent } from '@dod/cluster';
import { classifyClientError } from '@dod/logs';
import { groupBy } from '@dod/runtime';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { createSettingChangeFilter, hasSettingChanged, isFailingOrAlerting } from '../../graph/failure-evidence.ts';
import { detectDatabaseEngine } from '../../graph/workload-roles.ts';
import * as messages from '../../messages/dependency-failures.ts';
import type {
  Analyzer,
  CallError,
  ClusterSnapshot,
  ConfigSetting,
  Hypothesis,
  HypothesisWithoutResource,
  Workload,
} from '../../types/index.ts';
import { addSettingRollback } from '../shared-fixes.ts';
import { guessDatabase } from './guess-database.ts';

interface RejectionRule {
  cause: 'database-read-only' | 'database-connections';
  kind: CallError['kind'];
  /** How the database's own settings would say so. */
  setting: RegExp;
}

const REJECTION_RULES: RejectionRule[] = [
  {
    cause: 'database-read-only',
    kind: 'read-only',
    setting:
      /(?<![\w-])(?:--|\w{1,20}_)?(?:super[_-]|default_transaction_)?read[_-]only(?: ?= ?['"]?(?:1|on|true|yes)\b|(?= *$| --))/im,
  },
  {
    cause: 'database-connections',
    kind: 'too-many-connections',
    setting: /(?:--)?max(?:[_-]user)?[_-]?(?:connections|clients)(?: ?= ?| )['"]?(?:[1-9]|1\d|20)\b/i,
  },
];
/** A replica is meant to be read-only. */
const REPLICA = /replica|slave|follower|standby|secondary|reader|(?:^|-)(?:ro|read)(?:-|$)/i;

interface RejectedClient {
  client: Workload;
  callError: CallError;
  database: Workload | undefined;
}

function listRejectedClients({ kind }: RejectionRule, snapshot: ClusterSnapshot): RejectedClient[] {
  return snapshot.allWorkloads.flatMap((client) => {
    const callError = snapshot.callErrorsOf(client).find((one) => one.kind === kind);
    if (!callError) return [];
    if (detectDatabaseEngine(client)) return kind === 'read-only' ? [] : [{ client, callError, database: client }];
    const service = callError.host && snapshot.graph.resolveFor(client, callError.host);
    const named = service ? snapshot.graph.serversOf(service).find((one) => one !== client) : undefined;
    // The host may be that of a service in between, which passed the error on.
    const database =
      named && detectDatabaseEngine(named) ? named : (guessDatabase(client, callError.line, snapshot) ?? named);
    return [{ client, callError, database }];
  });
}

/** Several clients wait in vain for a connection to a database that is up, so their own pools are not to blame. */
function listPoolExhaustedClients(snapshot: ClusterSnapshot): RejectedClient[] {
  const waiting = snapshot.allWorkloads.flatMap((client) => {
    const callErrors = snapshot.callErrorsOf(client);
    const callError = callErrors.some(isConnectError)
      ? undefined
      : callErrors.find(({ kind }) => kind === 'pool-exhausted');
    return callError ? [{ client, callError, database: guessDatabase(client, callError.line, snapshot) }] : [];
  });
  return [...groupBy(waiting, ({ database }) => database)].flatMap(([database, all]) =>
    all.length > 1 && database?.pods.length && hasNoUnhealthyPods(database) ? all : [],
  );
}

/** A probe that logs in to the database is refused like any other client. */
function findRejectedProbe(
  { unhealthy }: Workload,
  { kind }: RejectionRule,
  snapshot: ClusterSnapshot,
): ClusterEvent | undefined {
  return unhealthy
    .flatMap((pod) => snapshot.eventsOf(pod)?.findLast(({ reason }) => reason === 'Unhealthy') ?? [])
    .find(({ message }) => classifyClientError([{ text: message }])?.kind === kind);
}

function findLimitingSetting(
  database: Workload,
  rule: RejectionRule,
  { graph }: ClusterSnapshot,
): { setting: ConfigSetting; words: string } | undefined {
  return graph.settingsOf(database).flatMap((setting) => {
    if (rule.kind === 'read-only' && REPLICA.test(`${database.resource.name}-${setting.name}`)) return [];
    const text =
      setting.origin === 'env' ? `${setting.name}=${setting.value}` : setting.value.replace(/^[ \t]*[#;].*/gm, '');
    const [found] = rule.setting.exec(text) ?? [];
    return found ? [{ setting, words: found }] : [];
  })[0];
}

function explain(
  database: Workload,
  rejected: RejectedClient[],
  rule: RejectionRule,
  snapshot: ClusterSnapshot,
): Hypothesis[] {
  const { resource } = database;
  const own = findLimitingSetting(database, rule, snapshot);
  const probe = findRejectedProbe(database, rule, snapshot);
  if (!own && !probe && rejected.length === 0) return [];
  const failingClients = snapshot.allWorkloads.filter(
    (one) =>
      !detectDatabaseEngine(one) &&
      isFailingOrAlerting(one, snapshot) &&
      guessDatabase(one, detectDatabaseEngine(database) ?? '', snapshot) === database,
  );
  const isChanged = hasSettingChanged(database, snapshot, own?.setting);
  // A client whose log shows no refusal fails of something else. Replicated servers start read-only, and one is promoted.
  const isSuspected =
    failingClients.some((one) => snapshot.workloadLogs(one).length === 0) &&
    (rule.kind !== 'read-only' || (database.pods.length < 2 && own?.setting.origin !== 'file'));
  if (!probe && rejected.length === 0 && !isSuspected && !isChanged) return [];

  const clients = rejected.map(({ client }) => client.resource).filter((one) => one !== resource);
  const callErrors = rejected.map(({ callError }) => callError);
  const refusals = callErrors.filter(({ kind }) => kind === rule.kind).length + Number(probe !== undefined);
  const signalCount = refusals + Number(own !== undefined);
  const explanation: HypothesisWithoutResource = {
    cause: rule.cause,
    certainty:
      signalCount > 1 ? 'confirmed' : refusals > 0 || (isChanged && failingClients.length > 0) ? 'strong' : 'likely',
    rootCause: messages.databaseRejectsMessage(
      rule.cause,
      resource.name,
      own?.words,
      clients,
      callErrors[0]?.message ?? probe?.message,
    ),
    evidence: [
      ...quoteCallErrors(callErrors),
      ...quoteEvidence(probe, probe?.message),
      ...quoteEvidence(own?.setting.from, own?.setting.origin === 'env' ? own.setting.name : own?.words),
    ],
    advice: [messages.adviseUnblockDatabase(rule.cause, resource)],
    mayAffect: rejected.length > 0 ? clients : failingClients.map(getWorkloadRef),
    makesUnreachable: [resource],
  };
  return [
    { ...addSettingRollback(explanation, database, snapshot, createSettingChangeFilter(own?.setting)), resource },
  ];
}

/** The database is up, and refuses its clients' writes or their connections. */
export const databaseRejectionAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    REJECTION_RULES.flatMap((rule) => {
      const refused = listRejectedClients(rule, snapshot);
      const affected =
        refused.length === 0 && rule.kind === 'too-many-connections' ? listPoolExhaustedClients(snapshot) : refused;
      const rejected = groupBy(affected, ({ database }) => database);
      return snapshot.allWorkloads
        .filter((one) => rejected.has(one) || detectDatabaseEngine(one))
        .flatMap((database) => explain(database, rejected.get(database) ?? [], rule, snapshot));
    }),
};
