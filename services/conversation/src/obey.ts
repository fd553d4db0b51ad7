// Carries out a command, typed or clicked, as the person who gave it.
import { actOnIncident, approvePlan, createSilence, rejectPlan } from '@dod/events';
import { LIMITS } from '@dod/lifecycle';
import { HOUR, MINUTE, Refusal } from '@dod/runtime';
import { findPlan, type Incident, latestDecision } from '@dod/store';
import { and } from 'drizzle-orm';
import { listOf, planOf } from './answers/lines.ts';
import { type Found, find, incidentNamed, isCalled, OPEN } from './finding.ts';
import type { Command } from './intents/intent.ts';
import { personNamed, principalOf } from './people.ts';
import type { Answer, Turn } from './turn.ts';

/** What waited longer, in a queue or through an outage, was decided on facts that may have changed. */
const SHELF_LIFE = 5 * MINUTE;
const USUAL_SILENCE = 2 * HOUR;

async function targetOf(turn: Turn, { incidentId, planId, name }: Command): Promise<Incident | Found> {
  const plan = await turn.store.query((db) => findPlan(db, planId ?? null));
  const id = incidentId ?? plan?.incidentId ?? (name ? undefined : turn.topic);
  if (id) return incidentNamed(turn, id);
  const found = await find(turn, and(OPEN, name ? isCalled(name) : undefined));
  const isOverheard = turn.callback.kind === 'message' && !turn.callback.isAddressed;
  return found.total === 1 && !isOverheard ? (found.shown[0] ?? found) : found;
}

async function approve(turn: Turn, incident: Incident, { planId, reason }: Command): Promise<string[]> {
  const { bus, store, words, callback } = turn;
  if (!planId) {
    const plan = await planOf(turn, incident);
    return plan.length > 0 ? [words.nameThePlan, ...plan] : [words.noPlan(incident.id)];
  }
  // The team that hears of an alert is not always the one with authority over the target.
  const decision = await store.query((db) => latestDecision(db, incident.id));
  const by = await principalOf(turn, turn.email, decision ? decision.team : incident.team);
  await bus.ask(approvePlan, { incidentId: incident.id, planId, by, reason, notAfter: callback.sentAt + SHELF_LIFE });
  return [words.approved(incident.id, planId)];
}

async function perform(turn: Turn, incident: Incident, command: Command): Promise<string[]> {
  const { bus, words, clock, callback } = turn;
  const { id, team } = incident;
  const { kind, reason } = command;
  const request = { incidentId: id, by: await principalOf(turn, turn.email, team), reason };
  switch (kind) {
    case 'approve':
      return approve(turn, incident, command);
    case 'reject':
      await bus.ask(rejectPlan, { ...request, planId: command.planId });
      return [words.rejected(id)];
    case 'ack':
      await bus.ask(actOnIncident, { ...request, act: kind, unlessOwned: callback.kind === 'click' });
      return [words.acked(id)];
    case 'resolve':
      await bus.ask(actOnIncident, { ...request, act: kind });
      return [words.resolved(id)];
    case 'escalate': {
      const { state } = await bus.ask(actOnIncident, { ...request, act: kind });
      return [words.escalated(id, state)];
    }
    case 'assign': {
      if (!command.assignee) return [words.assignToWhom];
      const assignee = await personNamed(turn, command.assignee);
      await bus.ask(actOnIncident, { ...request, act: kind, assignee });
      const { role } = await principalOf(turn, assignee, team);
      return [words.assigned(id, assignee), ...(role === 'viewer' ? [words.onlyReads(assignee)] : [])];
    }
    case 'snooze': {
      const duration = command.durationMs ?? LIMITS.usualSnooze;
      await bus.ask(actOnIncident, { ...request, act: kind, duration });
      return [words.snoozed(id, duration)];
    }
    case 'silence': {
      const duration = command.durationMs ?? USUAL_SILENCE;
      const silence = { matchers: [], endsAt: clock().getTime() + duration, comment: reason ?? words.fromChat };
      const { silenceId } = await bus.ask(createSilence, { ...request, ...silence });
      return [words.silenced(id, duration, silenceId)];
    }
  }
}

export function refuseLate({ words, clock, callback }: Turn): void {
  const waited = clock().getTime() - callback.sentAt;
  if (waited > SHELF_LIFE) throw new Refusal('conflict', words.tooLate(waited));
}

export async function obey(turn: Turn, command: Command): Promise<Answer> {
  const { words } = turn;
  refuseLate(turn);
  if (command.isUnitless) return { lines: [words.giveAUnit(command.kind)] };

  const target = await targetOf(turn, command);
  if ('id' in target) return { lines: await perform(turn, target, command), incidentId: target.id };
  if (target.total === 0) throw new Refusal('not_found', words.noneOpen(command.name));
  return { lines: [words.whichToActOn(command.kind), ...listOf(turn, target)], awaiting: command };
}
