import { LONGEST_QUESTION, type Mode, type QuestionRequest } from '@dod/events';
import { Refusal, type Text } from '@dod/runtime';
import { incidentNamed } from '../finding.ts';
import { messages } from '../messages/replies.ts';
import { principalOf } from '../people.ts';
import type { Answer, Turn } from '../turn.ts';

const ALL_CLUSTERS = /\b(?:all|every|each|across(?: the| all)?) clusters?\b|(?:所有|全部|每个|各个?)集群/i;

/** The team of the thread's incident, or else the one whose channel this is. */
export async function teamAsking(turn: Turn): Promise<string | undefined> {
  const { config, callback, topic } = turn;
  const ofTopic = topic ? (await incidentNamed(turn, topic)).team : null;
  return ofTopic ?? config.teams.find((team) => [team.channel, team.slack_channel].includes(callback.chatId))?.name;
}

/** Hands the message to the diagnose service. `otherwise` is said as well if that has no answer either. */
export async function openQuestion(
  turn: Turn,
  mode: Mode,
  otherwise: Text[],
  given: Partial<Pick<QuestionRequest, 'question' | 'target' | 'cluster'>> = {},
): Promise<Answer> {
  const { callback, email, language, topic } = turn;
  const question = (given.question ?? (callback.kind === 'message' ? callback.text : '')).trim();
  if (!/\p{L}/u.test(question)) return { lines: otherwise };
  if (question.length > LONGEST_QUESTION) throw new Refusal('too_large', messages.tooLong(LONGEST_QUESTION));
  const incident = topic ? await incidentNamed(turn, topic) : undefined;
  const isFederated = ALL_CLUSTERS.test(question);
  const request = {
    question,
    mode,
    language,
    target: given.target,
    team: await teamAsking(turn),
    cluster: isFederated ? undefined : (given.cluster ?? incident?.cluster) || undefined,
    federation: isFederated ? { routing: 'fanout' as const } : undefined,
    // Node commands run on every node, so a role that holds only for one team does not count.
    by: await principalOf(turn, email, null),
    history: [],
    isForwarded: false,
  };
  return { lines: otherwise, request };
}
