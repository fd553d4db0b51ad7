// Changes who is on duty, as the person who asked.
import { createOverride, endOverride } from '@dod/events';
import { listOnCallOverrides } from '@dod/store';
import { requireTeam } from '@dod/teams';
import { refuseIfStale } from './execute-command.ts';
import type { OverrideIntent } from './intents/overrides.ts';
import { overrideMessages } from './messages/overrides.ts';
import { resolvePersonEmail, resolvePrincipal } from './people.ts';
import type { ChatReply, ChatTurn } from './turn.ts';

export async function changeOverride(turn: ChatTurn, intent: OverrideIntent): Promise<ChatReply> {
  const { config, bus, store, clock } = turn;
  refuseIfStale(turn);
  if ('endId' in intent) {
    const overrides = await store.query((db) => listOnCallOverrides(db, clock()));
    const by = await resolvePrincipal(turn, turn.email, overrides.find(({ id }) => id === intent.endId)?.team ?? null);
    return { lines: [overrideMessages.ended(await bus.ask(endOverride, { by, id: intent.endId }))] };
  }

  const { level, durationMs } = intent;
  if (durationMs === undefined) return { lines: [overrideMessages.howLong] };
  const team = requireTeam(config, intent.team, turn.email).name;
  const email = await resolvePersonEmail(turn, intent.person);
  const by = await resolvePrincipal(turn, turn.email, team);
  const startsAt = clock().getTime();
  const made = await bus.ask(createOverride, { by, team, level, email, startsAt, endsAt: startsAt + durationMs });
  return { lines: [overrideMessages.started(made, durationMs)] };
}
