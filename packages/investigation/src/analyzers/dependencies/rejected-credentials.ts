import type { EnvVar } from '@dod/cluster';
import { parseLogEntries } from '@dod/logs';
import { groupBy } from '@dod/runtime';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { listFailingContainers } from '../../checks/pod-health.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { hasOverdueOrRestartedPods, isFailingOrAlerting, listRecentSpecChanges } from '../../graph/failure-evidence.ts';
import { detectDatabaseEngine } from '../../graph/workload-roles.ts';
import { getPodSpecWithSource, listWorkloadEnvSecretNames } from '../../graph/workload-settings.ts';
import * as messages from '../../messages/dependency-failures.ts';
import { formatNamesWithMoreCount } from '../../messages/format.ts';
import type {
  Analyzer,
  CallError,
  ClusterSnapshot,
  Hypothesis,
  SpecChangeFilter,
  Workload,
} from '../../types/index.ts';
import { analyzeEachClient, blameClient, isEnvChange, mentionsDatabase } from './blame-client.ts';
import { guessDatabase } from './guess-database.ts';

const cause = 'dependency-credentials';
const CREDENTIAL = /(?:PASS(?:WORD|WD)?|PWD|USER(?:_?NAME)?|TOKEN|API_?KEY)$/i;
/** Login failures as servers word them. A program's messages about its own users are worded differently. */
const FROM_A_SERVER =
  /access denied for user|password authentication failed for user|WRONGPASS|NOAUTH|login failed for user '|pg_hba|role "|ACCESS_REFUSED|no password supplied/i;
/** Postgres itself logs the logins that it refuses in this form, whatever its image is called. */
const BY_POSTGRES = /^\S+ \S+ [A-Z]{3,4} \[\d+\] (?:\S+ )?FATAL: {2}/;
const MAX_NAMED_CLIENTS = 3;
const UNAUTHORIZED = 401;
const MIN_SIBLINGS = 2;

const isCredential: SpecChangeFilter = ({ field }) => field.startsWith('env.') && CREDENTIAL.test(field);

const listVariables = (workload: Workload): EnvVar[] =>
  getPodSpecWithSource(workload)?.spec.containers.flatMap(({ env = [] }) => env) ?? [];
const listLiteralCredentials = (workload: Workload): EnvVar[] =>
  listVariables(workload).filter(({ name, from }) => !from && CREDENTIAL.test(name) && mentionsDatabase(name));
const readsSecret = (workload: Workload): boolean => listWorkloadEnvSecretNames(workload).length > 0;

/** A credential that is written out, where healthy siblings take theirs from a Secret or agree on another value. */
function findOutlierCredential(client: Workload, snapshot: ClusterSnapshot): EnvVar | undefined {
  if (listLiteralCredentials(client).length === 0) return undefined;
  const siblings = snapshot.allWorkloads.filter(
    (one) =>
      one !== client &&
      one.resource.namespace === client.resource.namespace &&
      !detectDatabaseEngine(one) &&
      !hasOverdueOrRestartedPods(one, snapshot),
  );
  return listLiteralCredentials(client).find(({ name, value }) => {
    const theirs = siblings.flatMap(listVariables).filter((one) => one.name === name);
    const forms = new Set(theirs.map((one) => (one.from ? undefined : one.value)));
    if (theirs.length > 0) return theirs.length >= MIN_SIBLINGS && forms.size === 1 && !forms.has(value);
    return (
      readsSecret(client) &&
      siblings.filter((one) => readsSecret(one) && listLiteralCredentials(one).length === 0).length >= MIN_SIBLINGS
    );
  });
}

function listAuthFailures(client: Workload, snapshot: ClusterSnapshot): CallError[] {
  return snapshot.callErrorsOf(client).filter(
    ({ kind, status, isFatal, host, line, count, log }) =>
      // A program that mostly succeeds may be passing on its users' own tokens.
      (status === UNAUTHORIZED &&
        (isFatal || hasOverdueOrRestartedPods(client, snapshot) || count > parseLogEntries(log).length / 2)) ||
      (kind === 'credentials' &&
        !BY_POSTGRES.test(line) &&
        (isFatal || FROM_A_SERVER.test(line) || (host && snapshot.graph.resolveFor(client, host)))),
  );
}

function explain(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const [refusal] = listAuthFailures(client, snapshot);
  const [change] = listRecentSpecChanges(client, snapshot, isCredential);
  const isSuspicious = refusal ?? (isFailingOrAlerting(client, snapshot) || (change && !hasNoUnhealthyPods(client)));
  const odd = isSuspicious ? findOutlierCredential(client, snapshot) : undefined;
  const variable = change?.field.slice('env.'.length) ?? odd?.name;
  const found: Pick<Hypothesis, 'cause' | 'advice'> = {
    cause,
    advice: [messages.adviseCorrectCredentials(variable, client.resource)],
  };
  const setting = quoteEvidence(getPodSpecWithSource(client)?.from, variable);

  if (refusal) {
    // It may be only passing on what a service that it calls was told.
    const isRelayed = snapshot.graph
      .dependenciesOf(client.resource)
      .some(({ servers }) =>
        servers.some(
          (one) =>
            !detectDatabaseEngine(one) &&
            listAuthFailures(one, snapshot).some(({ user }) => user && user === refusal.user),
        ),
      );
    if ((isRelayed && !variable) || detectDatabaseEngine(client)) return [];
    return blameClient(client, snapshot, isCredential, {
      ...found,
      detail: refusal.user,
      certainty: variable ? 'confirmed' : refusal.isFatal ? 'confirmed' : 'strong',
      rootCause: messages.credentialsRejectedMessage(refusal.message, change ? undefined : variable),
      evidence: [...quoteCallErrors([refusal]), ...setting],
    });
  }

  // Without a logged error, the credential must be the only unusual thing, and the program must have started.
  const neverRan = client.unhealthy.some(
    (pod) => pod.phase === 'Pending' || listFailingContainers(pod, snapshot.now).some(({ stage }) => stage !== 'exit'),
  );
  const hasOtherFault = snapshot.callErrorsOf(client).some(({ isFatal }) => isFatal);
  const isOnlyChange = change && listRecentSpecChanges(client, snapshot, (one) => !isCredential(one)).length === 0;
  if (!variable || neverRan || hasOtherFault || !(odd || (isOnlyChange && isFailingOrAlerting(client, snapshot))))
    return [];
  return blameClient(client, snapshot, isCredential, {
    ...found,
    detail: variable,
    certainty: change ? 'strong' : hasOverdueOrRestartedPods(client, snapshot) ? 'likely' : 'possible',
    rootCause: odd ? messages.outlierCredentialMessage(odd.name) : messages.changedCredentialMessage(variable),
    evidence: setting,
  });
}

/** Clients that one database refuses alike, with nothing new or odd in their own settings, have one fault between them. */
function findSharedRefusals(snapshot: ClusterSnapshot): Hypothesis[] {
  const refused = snapshot.workloads.flatMap((client) => {
    const refusal = listAuthFailures(client, snapshot).find(({ kind }) => kind === 'credentials');
    if (!refusal || detectDatabaseEngine(client) || findOutlierCredential(client, snapshot)) return [];
    if (listRecentSpecChanges(client, snapshot, isEnvChange).length > 0) return [];
    const service = refusal.host && snapshot.graph.resolveFor(client, refusal.host);
    const hint = /NOAUTH|WRONGPASS/.test(refusal.line) ? 'redis' : refusal.line;
    const database = service
      ? snapshot.graph.serversOf(service).find(detectDatabaseEngine)
      : guessDatabase(client, hint, snapshot);
    return database ? [{ client, refusal, database }] : [];
  });
  return [...groupBy(refused, ({ database }) => database)].flatMap(([{ resource }, [first, ...others]]) => {
    if (!first || others.length === 0) return [];
    const all = [first, ...others];
    const clients = all.map(({ client }) => getWorkloadRef(client));
    return {
      cause,
      resource,
      certainty: 'strong',
      detail: first.refusal.user,
      rootCause: messages.databaseRefusesLoginsMessage(
        resource.name,
        formatNamesWithMoreCount(clients, MAX_NAMED_CLIENTS),
        first.refusal.message,
      ),
      evidence: quoteCallErrors(all.map(({ refusal }) => refusal)),
      advice: [messages.adviseCompareCredentials(resource.name)],
      affects: clients,
    };
  });
}

export const rejectedCredentialsAnalyzer: Analyzer = {
  analyze: (snapshot) => [...findSharedRefusals(snapshot), ...analyzeEachClient(explain)(snapshot)],
};
