import { type Config, findClusterBackend, findClusterConfig, resolveTeamPolicy } from '@dod/config';
import { type Text } from '@dod/runtime';
import { type Db, findIncident, type NodeCommand } from '@dod/store';
import { NO_SHELL_MCP_SERVER_MESSAGE, SHADOW_MODE_MESSAGE } from './messages.ts';

/** Why no command can run there, whatever it is. */
export async function findCommandsBlockedReason(
  db: Db,
  config: Config,
  { cluster, incidentId }: Pick<NodeCommand, 'cluster' | 'incidentId'>,
): Promise<Text | undefined> {
  if (!findClusterBackend(config, findClusterConfig(config, cluster), 'shell_mcp')) return NO_SHELL_MCP_SERVER_MESSAGE;
  const incident = incidentId ? await findIncident(db, incidentId) : undefined;
  return resolveTeamPolicy(config, incident?.team ?? null).autonomy === 'shadow' ? SHADOW_MODE_MESSAGE : undefined;
}
