// Finds keys that are each valid but conflict with one another.

import { findChannelProblems } from './channel-conflicts.ts';
import type { ConfigKeyPath } from './config-error.ts';
import type { Config } from './schema.ts';
import { resolveTeamPolicy } from './team-policy.ts';
import { TOOL_GROUPS } from './tools.ts';

interface Conflict {
  path: ConfigKeyPath;
  message: string;
}

function* findDuplicates<K extends string>(list: string, key: K, items: Record<K, string>[]): Generator<Conflict> {
  const seen = new Set<string>();
  for (const [index, { [key]: value }] of items.entries()) {
    const message = `an earlier entry has the ${key} "${value}" too. Give each its own`;
    if (seen.has(value)) yield { path: [list, index, key], message };
    seen.add(value);
  }
}

function* findUnknownNames(
  path: ConfigKeyPath,
  names: string[] = [],
  list: string,
  known: { name: string }[],
): Generator<Conflict> {
  for (const [index, name] of names.entries()) {
    const message = `no entry under ${list} is named "${name}"`;
    if (!known.some((entry) => entry.name === name)) yield { path: [...path, index], message };
  }
}

function* checkTimeOrder(path: ConfigKeyPath, span: { starts_at?: number; ends_at?: number }): Generator<Conflict> {
  if ((span.ends_at ?? Infinity) <= (span.starts_at ?? -Infinity)) {
    yield { path: [...path, 'ends_at'], message: 'must be after starts_at' };
  }
}

function* checkThresholds(path: ConfigKeyPath, config: Config, team: string | null): Generator<Conflict> {
  const {
    low_to_medium: low,
    medium_to_high: medium,
    high_to_critical: high,
  } = resolveTeamPolicy(config, team).risk_thresholds;
  if (low <= medium && medium <= high) return;
  const message = `must rise from low_to_medium to medium_to_high to high_to_critical, and are ${low}, ${medium}, ${high}`;
  yield { path: [...path, 'risk_thresholds'], message };
}

function* channelConflicts(config: Config): Generator<Conflict> {
  for (const list of ['seatalk_webhooks', 'webhooks', 'pagerduty', 'email'] as const) {
    for (const [index, { teams }] of config[list].entries()) {
      yield* findUnknownNames([list, index, 'teams'], teams, 'teams', config.teams);
    }
  }
  for (const [path, message] of findChannelProblems(config)) yield { path, message };
}

function* toolConflicts(config: Config): Generator<Conflict> {
  const known = [...TOOL_GROUPS, ...config.mcp_servers.map(({ name }) => name)];
  const choosers = [{ path: [], ...config }, ...config.teams.map((team, at) => ({ path: ['teams', at], ...team }))];
  for (const { path, tools = [] } of choosers) {
    for (const [index, name] of tools.entries()) {
      const message = `there are no tools named "${name}". Choose from ${known.join(', ')}`;
      if (!known.includes(name)) yield { path: [...path, 'tools', index], message };
    }
  }
  yield* findDuplicates('mcp_servers', 'name', config.mcp_servers);
  for (const [index, { clusters }] of config.mcp_servers.entries()) {
    yield* findUnknownNames(['mcp_servers', index, 'clusters'], clusters, 'clusters', config.clusters);
  }
  if (config.grafana.panels.length > 0 && !config.grafana.url) {
    yield { path: ['grafana', 'panels'], message: 'needs grafana.url' };
  }
}

function* conflicts(config: Config): Generator<Conflict> {
  for (const list of ['teams', 'clusters', 'maintenance_windows'] as const) {
    yield* findDuplicates(list, 'name', config[list]);
  }
  yield* findDuplicates('users', 'email', config.users);
  yield* checkThresholds([], config, null);

  for (const [index, team] of config.teams.entries()) {
    const path = ['teams', index];
    if (team.risk_thresholds) yield* checkThresholds(path, config, team.name);
    for (const rota of ['rota', 'secondary'] as const) {
      for (const [at, override] of (team[rota]?.overrides ?? []).entries()) {
        yield* checkTimeOrder([...path, rota, 'overrides', at], override);
      }
    }
    if (!team.secondary && team.escalation?.some(({ notify }) => notify.includes('secondary'))) {
      yield { path: [...path, 'escalation'], message: 'pages the secondary, and the team has no secondary rota' };
    }
  }
  for (const [index, window] of config.maintenance_windows.entries()) {
    const path = ['maintenance_windows', index];
    yield* checkTimeOrder(path, window);
    if (window.ends_at === undefined && !window.weekly) {
      yield { path, message: 'needs ends_at or weekly, or it would silence its alerts for ever' };
    }
  }
  yield* channelConflicts(config);
  yield* toolConflicts(config);
}

export function findConfigConflicts(config: Config): Conflict[] {
  return [...conflicts(config)];
}
