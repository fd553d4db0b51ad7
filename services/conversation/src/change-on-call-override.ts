// Changes who is on duty, as the person who asked.
import { resolveTeamPolicy } from '@dod/config';
import { createOnCallOverrideRequest, endOnCallOverrideRequest } from '@dod/events';
import { listOnCallOverrides } from '@dod/store';
import { formatZonedTime, requireTeam, resolveNamedStart } from '@dod/teams';
import type { ChatReply, ChatTurn } from './chat-turn.ts';
import { refuseStaleChatCallback } from './execute-incident-command.ts';
import type { OnCallOverrideIntent } from './intents/parse-on-call-override.ts';
import { onCallOverrideMessages } from './messages/on-call-overrides.ts';
import { resolvePersonEmail, resolvePrincipal } from './user-identity.ts';

export async function changeOnCallOverride(turn: ChatTurn, intent: OnCallOverrideIntent): Promise<ChatReply> {
  const { config, bus, store, clock } = turn;
  refuseStaleChatCallback(turn);
  if ('endId' in intent) {
    const overrides = await store.query((db) => listOnCallOverrides(db, clock()));
    const by = await resolvePrincipal(turn, turn.email, overrides.find(({ id }) => id === intent.endId)?.team ?? null);
    return { lines: [onCallOverrideMessages.ended(await bus.ask(endOnCallOverrideRequest, { by, id: intent.endId }))] };
  }

  const { level, start, durationMs } = intent;
  if (durationMs === undefined) return { lines: [onCallOverrideMessages.howLong] };
  const team = requireTeam(config, intent.team, turn.email).name;
  const email = await resolvePersonEmail(turn, intent.person);
  const by = await resolvePrincipal(turn, turn.email, team);
  const zone = resolveTeamPolicy(config, team).time_zone;
  const startsAt = (start ? resolveNamedStart(start, zone, clock()) : clock()).getTime();
  const made = await bus.ask(createOnCallOverrideRequest, {
    by,
    team,
    level,
    email,
    startsAt,
    endsAt: startsAt + durationMs,
  });
  if (start)
    return { lines: [onCallOverrideMessages.scheduled(made, durationMs, formatZonedTime(new Date(startsAt), zone))] };
  return { lines: [onCallOverrideMessages.started(made, durationMs)] };
}
