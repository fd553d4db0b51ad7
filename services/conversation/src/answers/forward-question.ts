import { MAX_QUESTION_LENGTH, type QuestionMode, type QuestionPayload } from '@dod/events';
import { Refusal, type Text } from '@dod/runtime';
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { requireIncident } from '../find-incidents.ts';
import { messages } from '../messages/replies.ts';
import { resolvePrincipal } from '../user-identity.ts';

const ALL_CLUSTERS = /\b(?:all|every|each|across(?: the| all)?) clusters?\b|(?:所有|全部|每个|各个?)集群/i;

/** The team of the thread's incident, or else the one whose channel this is. */
export async function findAskingTeam(turn: ChatTurn): Promise<string | undefined> {
  const { config, callback, threadIncidentId } = turn;
  const ofTopic = threadIncidentId ? (await requireIncident(turn, threadIncidentId)).team : null;
  return ofTopic ?? config.teams.find((team) => [team.channel, team.slack_channel].includes(callback.chatId))?.name;
}

/** Hands the message to the diagnose service. `otherwise` is said as well if that has no answer either. */
export async function forwardQuestion(
  turn: ChatTurn,
  mode: QuestionMode,
  otherwise: Text[],
  given: Partial<Pick<QuestionPayload, 'question' | 'target' | 'cluster'>> = {},
): Promise<ChatReply> {
  const { callback, email, language, threadIncidentId } = turn;
  const question = (given.question ?? (callback.kind === 'message' ? callback.text : '')).trim();
  if (!/\p{L}/u.test(question)) return { lines: otherwise };
  if (question.length > MAX_QUESTION_LENGTH) throw new Refusal('too_large', messages.tooLong(MAX_QUESTION_LENGTH));
  const incident = threadIncidentId ? await requireIncident(turn, threadIncidentId) : undefined;
  const isFederated = ALL_CLUSTERS.test(question);
  const request = {
    question,
    mode,
    language,
    target: given.target,
    team: await findAskingTeam(turn),
    cluster: isFederated ? undefined : (given.cluster ?? incident?.cluster) || undefined,
    federation: isFederated ? { routing: 'fanout' as const } : undefined,
    // Node commands run on every node, so a role that holds only for one team does not count.
    by: await resolvePrincipal(turn, email, null),
    history: [],
    isForwarded: false,
  };
  return { lines: otherwise, request };
}
