// A program that is not given its Secret starts all the same, and falls back on the defaults in its image.

import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isFailing, quoteTroubles } from '../../graph/corroboration.ts';
import { secretsReadBy, specOf } from '../../graph/settings.ts';
import { secretsOf } from '../../signs/references.ts';
import { recentRollout } from '../../signs/rollout.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import { blameClient, eachClient, isOfDatabase, ofEnvironment } from './client.ts';

const cause = 'secret-missing';
const ENOUGH_SIBLINGS = 3;

/** Its latest rollout took a Secret away, and put neither another nor a variable in its place. */
function dropped(client: Patient, scene: Scene): Hypothesis[] {
  const rollout = recentRollout(client, scene.now);
  const [before, after] = [rollout?.baseline.template, rollout?.revision.template];
  if (!rollout || !before || !after || !rollout.blamed) return [];
  const lost = secretsOf(before).find((name) => !secretsOf(after).includes(name));
  const isReplaced =
    secretsOf(after).some((name) => !secretsOf(before).includes(name)) ||
    rollout.changes.some((change) => change.field.startsWith('env.') && change.after !== null);
  if (!lost || isReplaced || !isFailing(client, scene)) return [];
  return blameClient(client, scene, ofEnvironment, {
    cause,
    detail: lost,
    confidence: 0.9,
    rootCause: words.lostSecret(lost),
    evidence: [...quote(rollout.baseline, lost), ...quoteTroubles(scene.troublesOf(client))],
    advice: [words.bindSecret(lost, client.resource)],
  });
}

/** It dies looking for a database that nothing names, and has no Secret where its healthy siblings each have one. */
function neverGiven(client: Patient, scene: Scene): Hypothesis[] {
  const { graph, neighbours } = scene;
  const { namespace } = client.resource;
  const isNamed = (host: string): boolean => graph.addressesOf(client).some((address) => address.host === host);
  const trouble = scene
    .troublesOf(client)
    .find(
      ({ kind, isFatal, host }) =>
        kind === 'dns' &&
        isFatal &&
        host &&
        isOfDatabase(host) &&
        graph.resolve(host, namespace) === null &&
        !isNamed(host),
    );
  const hasSecret = (one: Patient): boolean => secretsReadBy(one).length > 0;
  if (!trouble?.host || !specOf(client) || hasSecret(client)) return [];
  const siblings = neighbours.filter(
    (one) => one.resource.namespace === namespace && one.ailing.length === 0 && hasSecret(one),
  );
  if (siblings.length < ENOUGH_SIBLINGS) return [];
  return blameClient(client, scene, ofEnvironment, {
    cause,
    detail: trouble.host,
    confidence: 0.75,
    rootCause: words.noSecret(trouble.host),
    evidence: quoteTroubles([trouble]),
    advice: [words.bindSecret(undefined, client.resource)],
  });
}

export const unboundSecret: Analyzer = {
  analyze: eachClient((client, scene) => [...dropped(client, scene), ...neverGiven(client, scene)]),
};
