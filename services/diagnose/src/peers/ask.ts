import type { PeerAgentConfig } from '@dod/config';
import { type Answer, answerSchema } from '@dod/events';
import type { Redact } from '@dod/observations';
import { removeControlCharacters, SECOND_MS } from '@dod/runtime';
import { type QuestionTurn, truncateAnswer } from '../questions/question-turn.ts';
import { callPeer } from './client.ts';

/** The share of the peer's timeout that its model may use. The rest lets it fall back to a rule-based answer. */
const SHARE_FOR_MODEL = 0.8;

/** Puts a question to a cluster's own dod-agent, which passes it no further. */
export async function askPeer(
  peer: PeerAgentConfig,
  cluster: string,
  turn: QuestionTurn,
  redact: Redact,
): Promise<Answer> {
  const { mode, question, namespace, target, history, language, by, signal } = turn;
  const timeout = Math.min(turn.timeout ?? Infinity, (peer.timeout * SHARE_FOR_MODEL) / SECOND_MS);
  // The peer numbers its incidents itself, so one of ours means nothing to it.
  const subject = turn.subject && {
    ...turn.subject,
    place: turn.subject.place && { ...turn.subject.place, incidentId: undefined },
  };
  const body = { question, subject, timeout, cluster, namespace, target, history, language, onBehalfOf: by };
  const given = await callPeer(peer, `/${mode}`, answerSchema.omit({ clusters: true, unanswered: true }), {
    body,
    signal,
    clean: (text) => redact(removeControlCharacters(text)),
  });
  return { ...given, answer: truncateAnswer(given.answer, language) };
}
