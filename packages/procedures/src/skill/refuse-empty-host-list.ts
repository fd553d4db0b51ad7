import { Refusal, text } from '@dod/runtime';
import type { ParamsInput } from '../run/schemas.ts';
import { findParamName, splitListParam } from './parameters.ts';
import { getFlowsByIntent, type Skill } from './schema.ts';

/** A run with no list of hosts works on all of them. A list that came out empty is a mistake, and must not mean the same. */
export function refuseEmptyHostList(skill: Skill, given: ParamsInput): void {
  const lists = Object.values(getFlowsByIntent(skill)).map(({ targets }) => targets?.only);
  for (const [key, value] of Object.entries(given)) {
    const name = findParamName(skill, key);
    if (name === undefined || !lists.includes(name) || splitListParam(value ?? []).length > 0) continue;
    throw new Refusal(
      'invalid',
      text(
        `${skill.name} cannot run. ${name} is given, but names no host. Name the hosts, or leave ${name} out to work on all hosts.`,
        `${skill.name} 无法执行。给出了 ${name}，但其中没有主机。请列出主机；如要处理所有主机，请不要给出 ${name}。`,
      ),
    );
  }
}
