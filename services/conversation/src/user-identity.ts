// Identifies the people in a chat, and works out their roles.

import { type ChatCallback, fetchSlackMemberEmail } from '@dod/channels';
import type { Config } from '@dod/config';
import { Refusal } from '@dod/runtime';
import { isTeamMember, listTeamMembers, type Principal } from '@dod/teams';
import type { ChatTurn } from './chat-turn.ts';
import { messages } from './messages/replies.ts';

async function findSlackEmail(
  { users, slack }: Config,
  id: string,
  enterpriseId?: string,
): Promise<string | undefined> {
  return (
    users.find(({ slack_id }) => slack_id === id)?.email ??
    (slack && (await fetchSlackMemberEmail(slack, id, enterpriseId)))
  );
}

/** Undefined for someone from outside the organisation. Rejects when the chat cannot say. */
export async function findSenderEmail(config: Config, { channel, sender }: ChatCallback): Promise<string | undefined> {
  // A listed Slack id counts whichever workspace it is from.
  const enterpriseId = sender.isOutsider && sender.id ? sender.enterpriseId : undefined;
  if (sender.isOutsider && !enterpriseId && !config.users.some(({ slack_id }) => slack_id === sender.id))
    return undefined;
  return (
    (channel === 'slack' ? await findSlackEmail(config, sender.id, enterpriseId) : sender.email)?.toLowerCase() ||
    undefined
  );
}

/** A listed user has their role everywhere. Anyone else is an operator for their own team, and otherwise a viewer. */
export async function resolvePrincipal(
  { config, duty }: Pick<ChatTurn, 'config' | 'duty'>,
  name: string,
  team: string | null,
): Promise<Principal> {
  const listed = config.users.find(({ email }) => email === name);
  if (listed) return { name, role: listed.role };
  // Someone who only covers a shift belongs to the team while they are on duty.
  const belongs = isTeamMember(config, team, name) || Object.values(await duty.findPeople(team)).includes(name);
  return { name, role: belongs ? 'operator' : 'viewer' };
}

/** The email of the person whom a command names. */
export async function resolvePersonEmail(
  { config, email }: Pick<ChatTurn, 'config' | 'email'>,
  name: string,
): Promise<string> {
  // An API token has a name, and no address to page.
  if (name === 'me' && email.includes('@')) return email;
  const [, slackId] = /^<@(\w+)>$/.exec(name) ?? [];
  if (!slackId && name.includes('@')) return name;
  const known = new Set([...config.users.map((user) => user.email), ...config.teams.flatMap(listTeamMembers)]);
  const [found, another] = slackId
    ? [await findSlackEmail(config, slackId)]
    : [...known].filter((one) => one.startsWith(`${name}@`));
  if (!found || another) throw new Refusal('not_found', messages.unknownPerson(name));
  return found.toLowerCase();
}
