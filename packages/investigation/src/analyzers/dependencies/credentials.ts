import type { Variable } from '@dod/cluster';
import { entriesOf } from '@dod/logs';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isFailing, isUnwell, quoteTroubles, recentChanges } from '../../graph/corroboration.ts';
import { engineOf } from '../../graph/roles.ts';
import { secretsReadBy, specOf } from '../../graph/settings.ts';
import type { Culprit } from '../../signs/changes.ts';
import { failingContainers } from '../../signs/health.ts';
import type { Trouble } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import { blameClient, eachClient, isOfDatabase } from './client.ts';

const cause = 'dependency-credentials';
const CREDENTIAL = /(?:PASS(?:WORD|WD)?|PWD|USER(?:_?NAME)?|TOKEN|API_?KEY)$/i;
/** As a server words it to its client. A program's complaints about its own users are worded otherwise. */
const FROM_A_SERVER =
  /access denied for user|password authentication failed for user|WRONGPASS|NOAUTH|login failed for user '|pg_hba|role "|ACCESS_REFUSED|no password supplied/i;
const UNAUTHORIZED = 401;
const ENOUGH_SIBLINGS = 2;

const isCredential: Culprit = ({ field }) => field.startsWith('env.') && CREDENTIAL.test(field);

const variablesOf = (patient: Patient): Variable[] =>
  specOf(patient)?.spec.containers.flatMap(({ env = [] }) => env) ?? [];
const literalsOf = (patient: Patient): Variable[] =>
  variablesOf(patient).filter(({ name, from }) => !from && CREDENTIAL.test(name) && isOfDatabase(name));
const readsSecret = (patient: Patient): boolean => secretsReadBy(patient).length > 0;

/** A credential that is written out, where healthy siblings take theirs from a Secret or agree on another value. */
function oddOneOut(client: Patient, scene: Scene): Variable | undefined {
  if (literalsOf(client).length === 0) return undefined;
  const siblings = scene.neighbours.filter(
    (one) =>
      one !== client &&
      one.resource.namespace === client.resource.namespace &&
      !engineOf(one) &&
      !isFailing(one, scene),
  );
  return literalsOf(client).find(({ name, value }) => {
    const theirs = siblings.flatMap(variablesOf).filter((one) => one.name === name);
    const forms = new Set(theirs.map((one) => (one.from ? undefined : one.value)));
    if (theirs.length > 0) return theirs.length >= ENOUGH_SIBLINGS && forms.size === 1 && !forms.has(value);
    return (
      readsSecret(client) &&
      siblings.filter((one) => readsSecret(one) && literalsOf(one).length === 0).length >= ENOUGH_SIBLINGS
    );
  });
}

function refusalsOf(client: Patient, scene: Scene): Trouble[] {
  return scene.troublesOf(client).filter(
    ({ kind, status, isFatal, host, line, count, log }) =>
      // A program that mostly succeeds may be passing on its users' own tokens.
      (status === UNAUTHORIZED && (isFatal || isFailing(client, scene) || count > entriesOf(log).length / 2)) ||
      (kind === 'credentials' &&
        (isFatal || FROM_A_SERVER.test(line) || (host && scene.graph.resolve(host, client.resource.namespace)))),
  );
}

function explain(client: Patient, scene: Scene): Hypothesis[] {
  const [refusal] = refusalsOf(client, scene);
  const [change] = recentChanges(client, scene, isCredential);
  const isSuspect = refusal ?? (isUnwell(client, scene) || (change && client.ailing.length > 0));
  const odd = isSuspect ? oddOneOut(client, scene) : undefined;
  const variable = change?.field.slice('env.'.length) ?? odd?.name;
  const found = { cause, advice: [words.correctCredentials(variable, client.resource)] };
  const setting = quote(specOf(client)?.from, variable);

  if (refusal) {
    // It may be only passing on what a service that it calls was told.
    const isRelayed = scene.graph
      .dependenciesOf(client.resource)
      .some(({ servers }) =>
        servers.some(
          (one) => !engineOf(one) && refusalsOf(one, scene).some(({ user }) => user && user === refusal.user),
        ),
      );
    if ((isRelayed && !variable) || engineOf(client)) return [];
    return blameClient(client, scene, isCredential, {
      ...found,
      detail: refusal.user,
      confidence: variable ? 0.95 : refusal.isFatal ? 0.9 : 0.85,
      rootCause: words.refused(refusal.message, change ? undefined : variable),
      evidence: [...quoteTroubles([refusal]), ...setting],
    });
  }

  // With no word from the log, the setting has to be all that is unusual, in a program that did get to run.
  const neverRan = client.ailing.some(
    (pod) => pod.phase === 'Pending' || failingContainers(pod, scene.now).some(({ symptom }) => symptom !== 'exit'),
  );
  const hasOtherTrouble = scene.troublesOf(client).some(({ isFatal }) => isFatal);
  const isOnlyChange = change && recentChanges(client, scene, (one) => !isCredential(one)).length === 0;
  if (!variable || neverRan || hasOtherTrouble || !(odd || (isOnlyChange && isUnwell(client, scene)))) return [];
  return blameClient(client, scene, isCredential, {
    ...found,
    detail: variable,
    confidence: change ? 0.8 : isFailing(client, scene) ? 0.7 : 0.6,
    rootCause: odd ? words.oddCredential(odd.name) : words.changedCredential(variable),
    evidence: setting,
  });
}

export const dependencyCredentials: Analyzer = { analyze: eachClient(explain) };
