// Carries out a command, typed or clicked, as the person who gave it.

import {
  buildIncidentNameFilter,
  describePendingPlan,
  formatIncidentList,
  type IncidentMatches,
  OPEN_UNLINKED_INCIDENT_SQL,
  queryIncidents,
  requireIncident,
} from '@dod/answers';
import { resolveTeamPolicy } from '@dod/config';
import { actOnIncidentRequest, approvePlanRequest, createSilenceRequest, rejectPlanRequest } from '@dod/events';
import { LIFECYCLE_LIMITS } from '@dod/lifecycle';
import type { IncidentCommand } from '@dod/questions';
import { HOUR_MS, MINUTE_MS, Refusal, type Text } from '@dod/runtime';
import { findLatestDecision, findPlan, type Incident } from '@dod/store';
import type { Principal } from '@dod/teams';
import { and } from 'drizzle-orm';
import type { ChatReply, ChatTurn } from './chat-turn.ts';
import { messages } from './messages/replies.ts';
import { resolvePersonEmail, resolvePrincipal } from './user-identity.ts';

/** An older command, delayed by a queue or an outage, is refused because the facts may have changed. */
const MAX_COMMAND_AGE = 5 * MINUTE_MS;
const DEFAULT_SILENCE = 2 * HOUR_MS;

/** Who gives a command, and what it means when it names no incident. */
interface CommandTurn extends Omit<ChatTurn, 'callback'> {
  sentAt: number;
  isClick: boolean;
  mayMeanOnlyIncident: boolean;
  resolveActor(team: string | null): Promise<Principal>;
}

async function findTargetIncident(
  turn: CommandTurn,
  { incidentId, planId, name }: IncidentCommand,
): Promise<Incident | IncidentMatches> {
  const plan = await turn.store.query((db) => findPlan(db, planId ?? null));
  const id = incidentId ?? plan?.incidentId ?? (name ? undefined : turn.threadIncidentId);
  if (id) return requireIncident(turn, id);
  const found = await queryIncidents(
    turn,
    and(OPEN_UNLINKED_INCIDENT_SQL, name ? buildIncidentNameFilter(name) : undefined),
  );
  return found.total === 1 && turn.mayMeanOnlyIncident ? (found.shown[0] ?? found) : found;
}

async function approve(turn: CommandTurn, incident: Incident, { planId, reason }: IncidentCommand): Promise<Text[]> {
  const { bus, store, sentAt } = turn;
  if (!planId) {
    const plan = await describePendingPlan(turn, incident);
    return plan.length > 0 ? [messages.nameThePlan, ...plan] : [messages.noPlan(incident.id)];
  }
  // The team that hears of an alert is not always the one with authority over the target.
  const decision = await store.query((db) => findLatestDecision(db, incident.id));
  const by = await turn.resolveActor(decision ? decision.team : incident.team);
  await bus.ask(approvePlanRequest, {
    incidentId: incident.id,
    planId,
    by,
    reason,
    notAfter: sentAt + MAX_COMMAND_AGE,
  });
  return [messages.approved(incident.id, planId)];
}

async function perform(turn: CommandTurn, incident: Incident, command: IncidentCommand): Promise<Text[]> {
  const { bus, clock, isClick } = turn;
  const { id, team } = incident;
  const { kind, reason } = command;
  const request = { incidentId: id, by: await turn.resolveActor(team), reason };
  switch (kind) {
    case 'approve':
      return approve(turn, incident, command);
    case 'reject':
      await bus.ask(rejectPlanRequest, { ...request, planId: command.planId });
      return [messages.rejected(id)];
    case 'ack':
      await bus.ask(actOnIncidentRequest, { ...request, act: kind, unlessOwned: isClick });
      return [messages.acked(id)];
    case 'resolve':
      await bus.ask(actOnIncidentRequest, { ...request, act: kind });
      return [messages.resolved(id)];
    case 'escalate': {
      // Saying it again is how a person reaches the next in the chain, so a repeat counts.
      const { state } = await bus.ask(actOnIncidentRequest, { ...request, act: kind });
      const steps = resolveTeamPolicy(turn.config, team).escalation.map(({ notify }) => notify.join());
      return [steps.join(' ') === 'primary lead' ? messages.escalated(id, state) : messages.escalatedByPolicy(id)];
    }
    case 'assign': {
      if (!command.assignee) return [messages.assignToWhom];
      const assignee = await resolvePersonEmail(turn, command.assignee);
      await bus.ask(actOnIncidentRequest, { ...request, act: kind, assignee });
      const { role } = await resolvePrincipal(turn, assignee, team);
      return [messages.assigned(id, assignee), ...(role === 'viewer' ? [messages.assigneeIsViewer(assignee)] : [])];
    }
    case 'snooze': {
      const duration = command.durationMs ?? LIFECYCLE_LIMITS.usualSnooze;
      await bus.ask(actOnIncidentRequest, { ...request, act: kind, duration });
      return [messages.snoozed(id, duration)];
    }
    case 'silence': {
      const duration = command.durationMs ?? DEFAULT_SILENCE;
      const silence = {
        matchers: [],
        endsAt: clock().getTime() + duration,
        comment: reason ?? messages.silenceComment[turn.language],
      };
      const { silenceId } = await bus.ask(createSilenceRequest, { ...request, ...silence });
      return [messages.silenced(id, duration, silenceId)];
    }
  }
}

export function refuseStaleChatCallback({ clock, callback }: ChatTurn): void {
  const waited = clock().getTime() - callback.sentAt;
  if (waited > MAX_COMMAND_AGE) throw new Refusal('conflict', messages.tooLate(waited));
}

export async function executeIncidentCommand(turn: CommandTurn, command: IncidentCommand): Promise<ChatReply> {
  if (command.isUnitless) return { lines: [messages.giveAUnit(command.kind)] };

  const target = await findTargetIncident(turn, command);
  if ('id' in target) return { lines: await perform(turn, target, command), incidentId: target.id };
  if (target.total === 0) throw new Refusal('not_found', messages.noneOpen(command.name));
  return { lines: [messages.whichToActOn(command.kind), ...formatIncidentList(target)], awaiting: command };
}

export async function executeChatCommand(turn: ChatTurn, command: IncidentCommand): Promise<ChatReply> {
  refuseStaleChatCallback(turn);
  const { callback, email } = turn;
  return executeIncidentCommand(
    {
      ...turn,
      sentAt: callback.sentAt,
      isClick: callback.kind === 'click',
      mayMeanOnlyIncident: callback.kind !== 'message' || callback.isAddressed,
      resolveActor: (team) => resolvePrincipal(turn, email, team),
    },
    command,
  );
}
