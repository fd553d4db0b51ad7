// The first step of every question: read it with the names on record, and answer it there if nothing else is needed.
import { parseKind } from '@dod/cluster';
import {
  asksForFix,
  type ConversationSubject,
  type Interpretation,
  interpretQuestion,
  isIncidentCommand,
  listPossibleNames,
  type NameDirectory,
  parseMessage,
  type QuestionPlace,
} from '@dod/questions';
import { answerFromRecord } from './answer-from-record.ts';
import { requireIncident, toIncidentPlace } from './find-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordAnswer, RecordContext } from './record-context.ts';
import { listRecordNames } from './record-names.ts';

export interface ConversationQuestion {
  question: string;
  subject?: ConversationSubject | undefined;
  /** Read for the subject when there is none, as from a client that does not keep it. */
  history?: { question: string }[];
  namespace?: string | undefined;
}

const MOST_WORDS = 60;

/** The words to look up: those of the question, and of whatever its subject has to be found from. */
export function listWordsToLookUp({
  question,
  subject,
  history = [],
}: ConversationQuestion): ReturnType<typeof listPossibleNames> {
  const all = [
    question,
    subject?.unconfirmed?.name ?? '',
    ...(subject ? [] : history.map((turn) => turn.question).reverse()),
  ].map(listPossibleNames);
  const gather = (words: string[]): string[] => [...new Set(words)].slice(0, MOST_WORDS);
  return {
    unfamiliar: gather(all.flatMap((one) => one.unfamiliar)),
    ordinary: gather(all.flatMap((one) => one.ordinary)),
  };
}

/** Interprets a question, and gives each incident that it or its subject names the place that the incident is about. */
export async function interpretInConversation(
  record: Pick<RecordContext, 'store'> | undefined,
  { question, subject: given, history = [], namespace }: ConversationQuestion,
  directory: NameDirectory,
): Promise<Interpretation> {
  const interpret = (text: string, subject: ConversationSubject | undefined): Interpretation =>
    interpretQuestion(text, { subject, directory, namespace, parseKind });
  const locate = async (place: QuestionPlace | undefined): Promise<QuestionPlace | undefined> =>
    record && place?.incidentId && !place.namespace
      ? toIncidentPlace(await requireIncident(record, place.incidentId))
      : place;

  const earlier =
    given ?? history.reduce<ConversationSubject>((subject, turn) => interpret(turn.question, subject).subject, {});
  // An incident that is gone must not stop the conversation from moving on.
  const place = await locate(earlier.place).catch(() => earlier.place);
  const read = interpret(question, { ...earlier, place });
  const located = (await locate(read.place)) ?? read.place;
  return located === read.place ? read : { ...read, place: located, subject: { ...read.subject, place: located } };
}

/** The answer is undefined when a name may be one that only the cluster knows, or the record cannot answer. */
export async function consultRecord(
  context: RecordContext,
  asked: ConversationQuestion,
  prefersRecord = false,
): Promise<{ interpretation: Interpretation; answer: RecordAnswer | undefined }> {
  const { unfamiliar, ordinary } = listWordsToLookUp(asked);
  const names = await listRecordNames(context, [...unfamiliar, ...ordinary]);
  const interpretation = await interpretInConversation(context, asked, { names, isComplete: true });
  const { doubt, query, place, subject } = interpretation;

  const intent = doubt && parseMessage(asked.question, true);
  const command = intent && (intent.kind === 'mention' ? intent.command : isIncidentCommand(intent) && intent.kind);
  if (command) {
    const lines = [recordMessages.onlyMentioned(command)];
    return { interpretation, answer: { lines, status: 'unanswered', subject: { ...subject, unconfirmed: undefined } } };
  }

  const known = new Set(names.map(({ name }) => name.toLowerCase()));
  const areNamesKnown =
    place.incidentId && !interpretation.isInherited ? true : unfamiliar.every((word) => known.has(word));
  const mayBeOfCluster = (place.team && query?.intent !== 'duty') || (asksForFix(asked.question) && !place.incidentId);
  const answer =
    areNamesKnown && !mayBeOfCluster ? await answerFromRecord(context, interpretation, prefersRecord) : undefined;
  return { interpretation, answer };
}
