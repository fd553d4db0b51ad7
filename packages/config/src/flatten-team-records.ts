import { type Document, isMap, isScalar, isSeq, type YAMLMap } from 'yaml';

/** Where a key would then be given twice, the record is left as it is, and the schema refuses it. */
function flatten(team: YAMLMap): void {
  team.items = team.items.flatMap((pair) => {
    const { key, value } = pair;
    if (!isScalar(key)) return [pair];
    if (key.value === 'team_id' && !team.has('name')) key.value = 'name';
    const wraps = key.value === 'dod_agent_config' && isMap(value);
    return wraps && !value.items.some((inner) => team.has(isScalar(inner.key) ? inner.key.value : inner.key))
      ? value.items
      : [pair];
  });
}

/** A team may also be written as `{team_id, dod_agent_config: {…}}`. Its nodes are moved, so errors keep their lines. */
export function flattenTeamRecords(document: Document): void {
  const teams = document.get('teams');
  if (isSeq(teams)) for (const team of teams.items) if (isMap(team)) flatten(team);
}
