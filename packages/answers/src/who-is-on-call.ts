import { formatPlace, type QuestionPlace } from '@dod/questions';
import type { Text } from '@dod/runtime';
import { findOwningTeam, listPageRecipients } from '@dod/teams';
import { requireIncident } from './find-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

/** Answers for the team that is named or that owns the place, or else for all teams. */
export async function describeWhoIsOnCall(context: RecordContext, place: QuestionPlace): Promise<Text[]> {
  const { config, duty } = context;
  const { incidentId, namespace, cluster = '' } = place;
  const owner = incidentId
    ? (await requireIncident(context, incidentId)).team
    : (place.team ?? (namespace && findOwningTeam(config, { cluster, namespace })?.name));
  const teams = config.teams.filter(({ name }) => !owner || name === owner);
  const lines = await Promise.all(
    teams.map(async ({ name, lead }) => recordMessages.duty(name, await duty.findPeople(name), lead)),
  );
  const unowned = !owner && formatPlace(place) ? [recordMessages.noOwner(formatPlace(place))] : [];
  if (lines.length > 0) return [...unowned, recordMessages.onDutyNow, ...lines];
  const [paged = []] = listPageRecipients({ team: null, state: 'NEW', assignee: null, escalationStep: 0 }, {}, config);
  return [recordMessages.noTeams(paged)];
}
