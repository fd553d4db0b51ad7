// The pieces that several answers share.
import { stepsIn, termIn } from '@dod/channels';
import { findPlan, type Incident, latestDecision } from '@dod/store';
import type { Found } from '../finding.ts';
import type { Turn } from '../turn.ts';

/** A title is anyone's text, and must not pass for further lines of the answer. */
export function headline({ words }: Turn, { id, severity, title, state }: Incident): string {
  return `${id} [${severity}] ${title.replace(/\s+/g, ' ')}: ${words.states[state]} (${state})`;
}

export function listOf(turn: Turn, { shown, total }: Found): string[] {
  const more = total > shown.length ? [turn.words.andMore(total - shown.length)] : [];
  return [...shown.map((incident) => headline(turn, incident)), ...more];
}

/** The plan that waits for a decision, with what it takes to approve it knowingly. */
export async function planOf({ store, words, language }: Turn, { id, planId }: Incident): Promise<string[]> {
  const plan = await store.query((db) => findPlan(db, planId));
  if (plan?.status !== 'proposed') return [];
  const decision = await store.query((db) => latestDecision(db, id));
  return [
    words.plan(stepsIn(language, plan).join('; '), decision && termIn(language, decision.riskLevel)),
    words.toApprove(plan.id),
  ];
}
