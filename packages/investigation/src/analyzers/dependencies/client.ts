// For analyzers that blame a client for its own settings.

import type { Hypothesis, Scene } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { isFailing, withWayBack } from '../../graph/corroboration.ts';
import { engineNamedIn, engineOf } from '../../graph/roles.ts';
import { ofField } from '../../remedies.ts';
import type { Culprit } from '../../signs/changes.ts';
import { failingContainers } from '../../signs/health.ts';
import { diedOfItself } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';

/** A healthy database logs its clients' failures, and those of its own search for peers. */
export const eachClient =
  (explain: (client: Patient, scene: Scene) => Hypothesis[]) =>
  (scene: Scene): Hypothesis[] =>
    scene.patients
      .filter((one) => one.pods.length > 0 && (!engineOf(one) || isFailing(one, scene)))
      .flatMap((client) => explain(client, scene));

/** Programs carry on without the collectors of their traces and metrics. */
export const isTelemetry = (name: string): boolean =>
  /otel|otlp|jaeger|zipkin|trac(?:e|ing)|statsd|collector|telemetry|skywalking|sentry|datadog|metrics|\bapm/i.test(
    name,
  );

export const isOfDatabase = (text: string): boolean =>
  /jdbc|sql|datasource|database|communications link|(?<![a-z])db(?![a-z])/i.test(text) ||
  engineNamedIn(text) !== undefined;

const ENOUGH_SIBLINGS = 2;

/** Healthy neighbours use the same name, and their logs show no trouble in resolving it. */
export function resolvesForOthers(host: string, { neighbours, graph, heardFrom, troublesOf }: Scene): boolean {
  const users = neighbours.filter((one) => graph.addressesOf(one).some((address) => address.host === host));
  const content = users.filter(
    (one) =>
      one.ailing.length === 0 && heardFrom(one).length > 0 && !troublesOf(one).some(({ kind }) => kind === 'dns'),
  );
  return content.length >= Math.max(ENOUGH_SIBLINGS, users.length / 2);
}

export const ofEnvironment = ofField(/^env/);

/** A client that crashes of something else is not explained by a setting that merely looks wrong. */
export function blameClient(client: Patient, scene: Scene, isCulprit: Culprit, explanation: Explanation): Hypothesis[] {
  const lastWords = client.ailing.flatMap((pod) =>
    failingContainers(pod, scene.now).flatMap(({ status }) => scene.logsOf(pod, status.name)),
  );
  const hasOtherTrouble = scene.troublesOf(client).length === 0 && lastWords.some(diedOfItself);
  const { resource } = client;
  return hasOtherTrouble
    ? []
    : [{ ...withWayBack(explanation, client, scene, isCulprit), resource, cutsOff: [resource] }];
}
