import { listPageRecipients } from '@dod/teams';
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { requireIncident } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';

/** Answers for the teams that the question names, or else the incident's team, or else all teams. */
export async function answerWhoIsOnCall(turn: ChatTurn, { incidentId, names }: Inquiry): Promise<ChatReply> {
  const { config } = turn;
  const id = incidentId ?? turn.threadIncidentId;
  const owner = id && (await requireIncident(turn, id)).team;
  const named = config.teams.filter(({ name, namespaces }) =>
    names.some((word) => name.toLowerCase().includes(word) || namespaces.includes(word)),
  );
  const teams = named.length > 0 ? named : config.teams.filter(({ name }) => !owner || name === owner);
  const lines = await Promise.all(
    teams.map(async ({ name, lead }) => messages.duty(name, await turn.duty.findPeople(name), lead)),
  );
  if (lines.length > 0) return { lines: [messages.onDutyNow, ...lines] };
  const [paged = []] = listPageRecipients({ team: null, state: 'NEW', assignee: null, escalationStep: 0 }, {}, config);
  return { lines: [messages.noTeams(paged)] };
}
