import type { ProgramRules } from '../program-rule.ts';
import { CONTAINER_RULES } from './containers.ts';
import { DATABASE_RULES } from './databases.ts';
import { FILE_TOOL_RULES } from './file-tools.ts';
import { FIND_COMMAND_RULES } from './find.ts';
import { KUBERNETES_RULES } from './kubernetes.ts';
import { MUTATING_PROGRAM_RULES } from './mutating.ts';
import { NETWORK_RULES } from './network.ts';
import { PROCESS_RULES } from './processes.ts';
import { REMOTE_ACCESS_RULES } from './remote-access.ts';
import { STORAGE_RULES } from './storage.ts';
import { SYSTEM_RULES } from './system.ts';
import { TEXT_TOOL_RULES } from './text-tools.ts';
import { WRAPPER_PROGRAM_RULES } from './wrappers.ts';

export const PROGRAM_RULES: ProgramRules = {
  ...TEXT_TOOL_RULES,
  ...FILE_TOOL_RULES,
  ...FIND_COMMAND_RULES,
  ...PROCESS_RULES,
  ...SYSTEM_RULES,
  ...STORAGE_RULES,
  ...NETWORK_RULES,
  ...REMOTE_ACCESS_RULES,
  ...CONTAINER_RULES,
  ...KUBERNETES_RULES,
  ...DATABASE_RULES,
  ...WRAPPER_PROGRAM_RULES,
  ...MUTATING_PROGRAM_RULES,
};
