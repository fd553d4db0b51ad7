// The part of a configuration that bears on decisions. It holds no secret, so it can be sent to a server for a replay.
import { type Document, isMap, isScalar, isSeq, visit } from 'yaml';
import { teamPolicySchemaFields } from './autonomy-policy.ts';
import { clusterConfig } from './clusters.ts';
import { flattenTeamRecords } from './flatten-team-records.ts';
import { parseConfig, readConfigFile } from './load.ts';
import { type Config, configSchema } from './schema.ts';

const TOP = [
  'autonomy',
  'features',
  'time_zone',
  'unattended',
  'teams',
  'clusters',
  ...Object.keys(teamPolicySchemaFields),
];
const others = (shape: object, kept: string[]): string[] => Object.keys(shape).filter((key) => !kept.includes(key));

function drop(map: unknown, keys: string[]): void {
  if (isMap(map)) map.items = map.items.filter(({ key }) => !(isScalar(key) && keys.includes(String(key.value))));
}

/** Only known keys are dropped, so a misspelt one is still an error. */
function keepPolicy(document: Document): void {
  // Aliases are resolved first, because their anchors may be in a part that is dropped.
  visit(document, { Alias: (_key, alias) => alias.resolve(document)?.clone() as typeof alias | undefined });
  flattenTeamRecords(document);
  drop(document.contents, others(configSchema.shape, TOP));
  const lists = {
    teams: ['duty_lookup', 'tools', 'knowledge_spaces'],
    clusters: others(clusterConfig.shape, ['name', 'environment', 'namespaces', 'context']),
  };
  for (const [name, keys] of Object.entries(lists)) {
    const list = document.get(name);
    if (isSeq(list)) for (const entry of list.items) drop(entry, keys);
  }
}

/** Checks a file's policy, and returns it as JSON. The variables of its other keys need not be set. */
export async function loadDecisionPolicyFile(file: string): Promise<object> {
  let kept: Document | undefined;
  parseConfig(await readConfigFile(file), file, process.env, (document) => {
    keepPolicy(document);
    kept = document;
  });
  return kept?.toJS() ?? {};
}

/** Builds a configuration from the given policy and the running clusters' connection settings. */
export function withPolicyOverrides(running: Config, policy: object): Config {
  const given = parseConfig(JSON.stringify(policy), 'policy', {}, keepPolicy);
  const clusters = given.clusters.map((one) => ({ ...running.clusters.find(({ name }) => name === one.name), ...one }));
  return { ...given, clusters };
}
