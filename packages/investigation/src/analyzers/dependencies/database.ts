import type { ClusterEvent } from '@dod/cluster';
import { classify } from '@dod/logs';
import { groupBy } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { changeOf, isUnwell, quoteTroubles, recentChanges, withWayBack } from '../../graph/corroboration.ts';
import { engineOf } from '../../graph/roles.ts';
import type { Setting } from '../../graph/settings.ts';
import { failsToReach, type Trouble } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import { databaseOf } from './which-database.ts';

interface Refusal {
  cause: 'database-read-only' | 'database-connections';
  kind: Trouble['kind'];
  /** How the database's own settings would say so. */
  setting: RegExp;
}

const REFUSALS: Refusal[] = [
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

interface Witness {
  client: Patient;
  trouble: Trouble;
  database: Patient | undefined;
}

function witnessesOf({ kind }: Refusal, scene: Scene): Witness[] {
  return scene.neighbours.flatMap((client) => {
    const trouble = scene.troublesOf(client).find((one) => one.kind === kind);
    if (!trouble) return [];
    if (engineOf(client)) return kind === 'read-only' ? [] : [{ client, trouble, database: client }];
    const service = trouble.host && scene.graph.resolve(trouble.host, client.resource.namespace);
    const named = service ? scene.graph.serversOf(service).find((one) => one !== client) : undefined;
    // The host may be that of a service in between, which passed the error on.
    const database = named && engineOf(named) ? named : (databaseOf(client, trouble.line, scene) ?? named);
    return [{ client, trouble, database }];
  });
}

/** Several clients wait in vain for a connection to a database that is up, so their own pools are not to blame. */
function starved(scene: Scene): Witness[] {
  const waiting = scene.neighbours.flatMap((client) => {
    const troubles = scene.troublesOf(client);
    const trouble = troubles.some(failsToReach) ? undefined : troubles.find(({ kind }) => kind === 'pool-exhausted');
    return trouble ? [{ client, trouble, database: databaseOf(client, trouble.line, scene) }] : [];
  });
  return [...groupBy(waiting, ({ database }) => database)].flatMap(([database, all]) =>
    all.length > 1 && database?.pods.length && database.ailing.length === 0 ? all : [],
  );
}

/** A probe that logs in to the database is refused like any other client. */
function refusedProbe({ ailing }: Patient, { kind }: Refusal, scene: Scene): ClusterEvent | undefined {
  return ailing
    .flatMap((pod) => scene.eventsOf(pod)?.findLast(({ reason }) => reason === 'Unhealthy') ?? [])
    .find(({ message }) => classify([{ text: message }])?.kind === kind);
}

function settingOf(
  database: Patient,
  refusal: Refusal,
  { graph }: Scene,
): { setting: Setting; words: string } | undefined {
  return graph.settingsOf(database).flatMap((setting) => {
    if (refusal.kind === 'read-only' && REPLICA.test(`${database.resource.name}-${setting.name}`)) return [];
    const text =
      setting.origin === 'env' ? `${setting.name}=${setting.value}` : setting.value.replace(/^[ \t]*[#;].*/gm, '');
    const [found] = refusal.setting.exec(text) ?? [];
    return found ? [{ setting, words: found }] : [];
  })[0];
}

function explain(database: Patient, witnesses: Witness[], refusal: Refusal, scene: Scene): Hypothesis[] {
  const { resource } = database;
  const own = settingOf(database, refusal, scene);
  const probe = refusedProbe(database, refusal, scene);
  if (!own && !probe && witnesses.length === 0) return [];
  const unwell = scene.neighbours.filter(
    (one) => !engineOf(one) && isUnwell(one, scene) && databaseOf(one, engineOf(database) ?? '', scene) === database,
  );
  const isChanged = recentChanges(database, scene, changeOf(own?.setting)).length > 0;
  if (!probe && witnesses.length === 0 && unwell.length === 0 && !isChanged) return [];

  const clients = witnesses.map(({ client }) => client.resource).filter((one) => one !== resource);
  const troubles = witnesses.map(({ trouble }) => trouble);
  const refusals = troubles.filter(({ kind }) => kind === refusal.kind).length + Number(probe !== undefined);
  const signs = refusals + Number(own !== undefined);
  const explanation = {
    cause: refusal.cause,
    confidence: signs > 1 ? 0.95 : refusals > 0 || (isChanged && unwell.length > 0) ? 0.85 : 0.7,
    rootCause: words.databaseRefuses(
      refusal.cause,
      resource.name,
      own?.words,
      clients,
      troubles[0]?.message ?? probe?.message,
    ),
    evidence: [
      ...quoteTroubles(troubles),
      ...quote(probe, probe?.message),
      ...quote(own?.setting.from, own?.setting.origin === 'env' ? own.setting.name : own?.words),
    ],
    advice: [words.freeDatabase(refusal.cause, resource)],
    disturbs: witnesses.length > 0 ? clients : unwell.map((one) => one.resource),
    cutsOff: [resource],
  };
  return [{ ...withWayBack(explanation, database, scene, changeOf(own?.setting)), resource }];
}

/** The database is up, and refuses its clients' writes or their connections. */
export const databaseRefusal: Analyzer = {
  analyze: (scene) =>
    REFUSALS.flatMap((refusal) => {
      const refused = witnessesOf(refusal, scene);
      const heard = refused.length === 0 && refusal.kind === 'too-many-connections' ? starved(scene) : refused;
      const witnesses = groupBy(heard, ({ database }) => database);
      return scene.neighbours
        .filter((one) => witnesses.has(one) || engineOf(one))
        .flatMap((database) => explain(database, witnesses.get(database) ?? [], refusal, scene));
    }),
};
