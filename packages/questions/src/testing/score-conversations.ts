// Scores a file of labelled conversations. The top of conversations.txt describes the format.

import { incidentCommandSchema } from '../commands/incident-command.ts';
import { interpretQuestion } from '../interpret-question.ts';
import { findTypedCommand } from '../parse-message.ts';
import { type ConversationSubject, formatPlace, QUESTION_INTENTS } from '../subject.ts';
import { DEMO_NAMES } from './demo-names.ts';

interface LabelledTurn {
  line: number;
  said: string;
  /** The readings that count as right, each as its words. */
  expected: string[][];
}

export interface ScoredTurn extends LabelledTurn {
  got: string[];
  /** `asked`: code asked back, or would pass it to a model, where an answer was expected. */
  outcome: 'right' | 'asked' | 'wrong';
}

const LABELS: string[] = [...QUESTION_INTENTS, ...incidentCommandSchema.shape.kind.options, 'ask'];
const KINDS: Record<string, string> = {
  deployment: 'Deployment',
  deploy: 'Deployment',
  statefulset: 'StatefulSet',
  pod: 'Pod',
  node: 'Node',
  svc: 'Service',
  service: 'Service',
};

function parseConversations(source: string): LabelledTurn[][] {
  const conversations: LabelledTurn[][] = [[]];
  for (const [at, raw] of source.split(/\r\n?|\n/).entries()) {
    const text = raw.trim();
    if (text === '') conversations.push([]);
    if (text === '' || /^#(?!\d)/.test(text)) continue;
    const [, said, labels = ''] = /^(.*\S)\s*=>(.*)$/.exec(text) ?? [];
    const expected = labels.split('|').map((one) => one.trim().toLowerCase().split(/\s+/));
    if (!said || expected.some(([intent = '']) => !LABELS.includes(intent)))
      throw new Error(
        `Line ${at + 1} is not "QUESTION => INTENT PLACE", with one of these intents: ${LABELS.join(', ')}.`,
      );
    conversations.at(-1)?.push({ line: at + 1, said, expected });
  }
  return conversations.filter((turns) => turns.length > 0);
}

function readTurn(said: string, subject: ConversationSubject): { got: string[]; subject: ConversationSubject } {
  const command = findTypedCommand(said, subject);
  if (command) {
    const place = command.incidentId ? { incidentId: command.incidentId } : subject.place;
    return { got: [command.kind, command.name ?? (formatPlace(place ?? {}) || '*')], subject: { ...subject, place } };
  }
  const directory = { names: DEMO_NAMES, isComplete: true };
  const read = interpretQuestion(said, { subject, directory, parseKind: (word) => KINDS[word] });
  if (read.doubt || !read.query) return { got: ['ask'], subject: read.subject };
  const { intent, kind, filter, isInverted, metrics = [], severities = [], selector, limit } = read.query;
  const negatable = filter && isInverted ? `not-${filter}` : (filter ?? (isInverted && 'lowest'));
  const details = [kind && `${kind}s`, negatable, ...metrics, ...severities, selector, limit && String(limit)];
  return {
    got: [intent, formatPlace(read.place) || '*', ...details.flatMap((one) => one || [])],
    subject: read.subject,
  };
}

/** Each conversation's turns, with how they were read. A label's details are checked only where it gives them. */
export function scoreConversations(source: string): ScoredTurn[][] {
  return parseConversations(source).map((turns) => {
    let subject: ConversationSubject = {};
    return turns.map((turn) => {
      const read = readTurn(turn.said, subject);
      ({ subject } = read);
      const got = read.got.map((word) => word.toLowerCase());
      const isRight = turn.expected.some((words) =>
        words.every((word, at) => (at < 2 ? got[at] === word : got.includes(word, 2))),
      );
      return { ...turn, got, outcome: isRight ? 'right' : got[0] === 'ask' ? 'asked' : 'wrong' };
    });
  });
}

export const formatScoredTurn = ({ line, said, expected, got, outcome }: ScoredTurn): string =>
  `${outcome}, line ${line}: ${said} => ${got.join(' ')} (expected ${expected.map((one) => one.join(' ')).join(' | ')})`;
