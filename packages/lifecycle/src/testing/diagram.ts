import { INCIDENT_TRANSITIONS } from '../transitions.ts';

/** The transition table as a Mermaid diagram, one arrow for each pair of states. */
export function stateDiagram(): string {
  const arrows = new Map<string, string[]>();
  for (const [trigger, { from, to }] of Object.entries(INCIDENT_TRANSITIONS)) {
    for (const state of from) {
      const arrow = `${state} --> ${to}`;
      arrows.set(arrow, [...(arrows.get(arrow) ?? []), trigger]);
    }
  }
  const lines = [...arrows].map(([arrow, triggers]) => `${arrow}: ${triggers.join(', ')}`);
  return ['stateDiagram-v2', '[*] --> NEW', ...lines].join('\n  ');
}
