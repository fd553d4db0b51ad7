import { fileURLToPath } from 'node:url';

/** The folder of the skill files that come with dod-agent. The build copies it to the same place beside the bundle. */
export const getShippedSkillsFolder = (): string => fileURLToPath(new URL('shipped', import.meta.url));
