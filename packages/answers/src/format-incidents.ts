// The pieces that several answers share.

import { RISK_LEVEL_LABELS } from '@dod/policy';
import { formatPlan } from '@dod/procedures';
import { composeText, type Text } from '@dod/runtime';
import { findLatestDecision, findPlan, type Incident } from '@dod/store';
import type { IncidentMatches } from './find-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

/** A title is untrusted, so its line breaks are removed: it must not pass for further lines of the answer. */
export function formatIncidentHeadline({
  id,
  severity,
  title,
  state,
}: Pick<Incident, 'id' | 'severity' | 'title' | 'state'>): Text {
  const line = (t: (part: Text) => string): string =>
    `${id} [${severity}] ${title.replace(/\s+/g, ' ')}: ${t(recordMessages.states[state])} (${state})`;
  return composeText(line, line);
}

export function formatIncidentList({ shown, total }: IncidentMatches): Text[] {
  const more = total > shown.length ? [recordMessages.andMore(total - shown.length)] : [];
  return [...shown.map((incident) => formatIncidentHeadline(incident)), ...more];
}

/** The plan that waits for a decision, with what it takes to approve it knowingly. */
export async function describePendingPlan(
  { store }: Pick<RecordContext, 'store'>,
  { id, planId }: Incident,
): Promise<Text[]> {
  const plan = await store.query((db) => findPlan(db, planId));
  if (plan?.status !== 'proposed') return [];
  const decision = await store.query((db) => findLatestDecision(db, id));
  return [
    recordMessages.plan(formatPlan(plan), decision && RISK_LEVEL_LABELS[decision.riskLevel]),
    recordMessages.toApprove(plan.id),
  ];
}
