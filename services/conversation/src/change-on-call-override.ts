// Changes who is on duty, as the person who asked.
import { createOnCallOverrideRequest, endOnCallOverrideRequest } from '@dod/events';
import { listOnCallOverrides } from '@dod/store';
import { requireTeam } from '@dod/teams';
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

  const { level, durationMs } = intent;
  if (durationMs === undefined) return { lines: [onCallOverrideMessages.howLong] };
  const team = requireTeam(config, intent.team, turn.email).name;
  const email = await resolvePersonEmail(turn, intent.person);
  const by = await resolvePrincipal(turn, turn.email, team);
  const startsAt = clock().getTime();
  const made = await bus.ask(createOnCallOverrideRequest, {
    by,
    team,
    level,
    email,
    startsAt,
    endsAt: startsAt + durationMs,
  });
  return { lines: [onCallOverrideMessages.started(made, durationMs)] };
}
