import type { Rules } from '../usage.ts';
import { CHANGING } from './changing.ts';
import { CONTAINERS } from './containers.ts';
import { DATABASES } from './databases.ts';
import { FILES } from './files.ts';
import { FIND } from './find.ts';
import { KUBERNETES } from './kubernetes.ts';
import { NETWORK } from './network.ts';
import { PROCESSES } from './processes.ts';
import { REMOTE } from './remote.ts';
import { STORAGE } from './storage.ts';
import { SYSTEM } from './system.ts';
import { TEXT_TOOLS } from './text.ts';
import { WRAPPERS } from './wrappers.ts';

export const PROGRAMS: Rules = {
  ...TEXT_TOOLS,
  ...FILES,
  ...FIND,
  ...PROCESSES,
  ...SYSTEM,
  ...STORAGE,
  ...NETWORK,
  ...REMOTE,
  ...CONTAINERS,
  ...KUBERNETES,
  ...DATABASES,
  ...WRAPPERS,
  ...CHANGING,
};
