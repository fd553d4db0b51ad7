// Checks and cleans a checkpoint file that a person resumes from.
import { getFlowsByIntent, type Skill } from '../skill/schema.ts';
import { normalizeName, type TemplateVariables } from '../skill/templates.ts';
import type { Checkpoint } from './checkpoint-schema.ts';

/** The requested parameters that differ from the checkpoint's in a way that changes what the run does. */
export function findChangedParams(
  skill: Skill,
  saved: Checkpoint,
  before: TemplateVariables,
  wanted: TemplateVariables,
): TemplateVariables {
  const narrowing = Object.values(getFlowsByIntent(skill)).flatMap(({ targets }) => [targets?.only, targets?.from]);
  const isOnline = new Set([...saved.onlineIps, ...saved.targetIps]);
  const sortedKey = (hosts: string[]): string => String(hosts.toSorted());
  const changes = Object.entries(wanted).filter(([name, value]) => {
    const { secret, hidden, control } = skill.parameters[name] ?? {};
    if (Array.isArray(value) && narrowing.includes(name)) {
      if (saved.targetIps.length === 0) return name in before && String(before[name]) !== String(value);
      return sortedKey(value.filter((ip) => isOnline.has(ip))) !== sortedKey(saved.targetIps);
    }
    return !secret && !hidden && !control && name in before && String(before[name]) !== String(value);
  });
  return Object.fromEntries(changes);
}

/** Keeps only the progress, and redacts it, because someone may have typed a secret into the file. */
export function sanitizeCheckpoint(skill: Skill, saved: Checkpoint, redact: (text: string) => string): Checkpoint {
  const produced = Object.values(skill.actions).flatMap(({ produces }) => produces.map(normalizeName));
  const artifacts = Object.fromEntries(
    Object.entries(saved.artifacts).filter(([name]) => produced.includes(normalizeName(name))),
  );
  const kept = JSON.stringify({ ...saved, params: {}, control: {}, artifacts });
  return JSON.parse(kept, (_key, value: unknown) => (typeof value === 'string' ? redact(value) : value)) as Checkpoint;
}
