// A question about a cluster that this dod-agent reads itself.
import {
  answerFromRecord,
  interpretInConversation,
  isRecordQuery,
  isReportQuery,
  listRecordNames,
  listWordsToLookUp,
  type RecordContext,
  recordMessages,
} from '@dod/answers';
import type { Answer } from '@dod/events';
import { formatPassageTitle, type SearchHit } from '@dod/knowledge';
import type { Redact } from '@dod/observations';
import { describeDoubt, formatPlace, type Interpretation, type QuestionQuery } from '@dod/questions';
import { hasConfidentFinding, observationToSection, type QuestionResponder } from '@dod/reasoning';
import { errorText, mapText, type Text, untranslatedText } from '@dod/runtime';
import { runbookSourceName, type Toolbox } from '@dod/tools';
import { NO_CLUSTER_MESSAGE } from '../messages.ts';
import {
  createCachedLister,
  listClusterNames,
  type ObjectLister,
  parseTargetPath,
  requireValidPlace,
} from './cluster-names.ts';
import { answerWithPassages, filterRelevantPassages } from './knowledge-answers.ts';
import * as messages from './messages.ts';
import { answerWithMetrics } from './metric-answers.ts';
import { addRuleAnswer, streamModelAnswer } from './model-answers.ts';
import {
  buildRecordAnswer,
  buildRuleAnswer,
  type OpenedCluster,
  type QuestionTurn,
  streamAnswer,
} from './question-turn.ts';
import { answerWithReport } from './report-answers.ts';
import { answerWithResourceList } from './resource-lists.ts';

const SCOPE_HEADING = 'The cluster and the place that the conversation is about';

/** What a question can be answered from. The service has all of it, and `dod ask` with no server has no record. */
export interface AnswerSources {
  cluster: string;
  /** It has no `source` when the cluster cannot be read. */
  opened: OpenedCluster;
  record: RecordContext | undefined;
  redact: Redact;
  searchKnowledge(this: void, query: string, namespace: string | undefined): Promise<SearchHit[]>;
  model:
    | { respond: QuestionResponder; openToolbox(this: void, namespace: string | undefined): Promise<Toolbox> }
    | undefined;
}

interface RuleResult {
  answer: Answer;
  /** A model could add nothing. */
  isFinal?: boolean;
  /** What `answer` is made of, when it comes from the knowledge base. */
  passages?: SearchHit[];
}

interface Reading extends Interpretation {
  list: ObjectLister;
  describeFailure(this: void): Text;
}

async function interpret({ opened, record, redact, cluster }: AnswerSources, turn: QuestionTurn): Promise<Reading> {
  let failure = untranslatedText('');
  const list = createCachedLister(
    opened.source,
    opened.budget,
    (error) => void (failure = mapText(errorText(error), redact)),
  );
  const { unfamiliar, ordinary } = listWordsToLookUp(turn);
  const words = [...unfamiliar, ...ordinary];
  const directory = await listClusterNames(words, turn.namespace, list);
  const clusters = [cluster, turn.cluster ?? ''].filter(Boolean).map((name) => ({ kind: 'Cluster', name }));
  async function read(withEnded: boolean): Promise<Interpretation> {
    const names = [...directory.names, ...(record ? await listRecordNames(record, words, withEnded) : []), ...clusters];
    const subject = turn.target ? { place: parseTargetPath(turn.target) } : turn.subject;
    return interpretInConversation(record, { ...turn, subject }, { ...directory, names });
  }
  const first = await read(false);
  const found = first.query?.intent === 'history' ? await read(true) : first;
  return { ...applyRequestFields(found, turn), list, describeFailure: () => failure };
}

/** `target` and `remediate` settle what the words leave open. */
function applyRequestFields(read: Interpretation, { target, remediate }: QuestionTurn): Interpretation {
  const isSettled = read.doubt?.reason === 'no-subject' ? remediate : read.doubt?.reason !== 'unclear' && target;
  const doubt = isSettled ? undefined : read.doubt;
  const place = target ? parseTargetPath(target) : read.place;
  const query: QuestionQuery | undefined = remediate ? { intent: 'diagnosis', source: 'cluster' } : read.query;
  return { ...read, doubt, place, query };
}

/** Code does not answer what it is unsure of. A model gets the question, with a diagnosis of its place to start from. */
async function answerInDoubt(sources: AnswerSources, turn: QuestionTurn, reading: Reading): Promise<RuleResult> {
  const { doubt, place, subject, terms } = reading;
  const { model, opened } = sources;
  const isOpen = doubt?.reason === 'unclear';
  const hint = isOpen && !model && !subject.unconfirmed?.place ? [messages.NEEDS_MODEL_MESSAGE] : [];
  const answer = buildRuleAnswer(turn, 'unanswered', [describeDoubt(reading) ?? '', ...hint]);
  if (doubt?.reason === 'not-found') return { answer, isFinal: doubt.nearest !== undefined };
  if (!isOpen) return { answer, isFinal: true };
  if (model && opened.source && turn.mode === 'ask' && (place.namespace ?? place.target))
    return { answer: { ...(await answerWithReport(turn, 'diagnosis', place, sources)), status: 'partial' } };
  const hits = terms.length > 0 && !reading.query ? await sources.searchKnowledge(turn.question, place.namespace) : [];
  const passages = hits.filter(({ kind }) => kind !== 'built-in');
  return { answer: answerWithPassages(turn, passages, answer), passages };
}

async function answerByRules(sources: AnswerSources, turn: QuestionTurn, reading: Reading): Promise<RuleResult> {
  const { opened, record, cluster } = sources;
  const { query, place, doubt, list, terms } = reading;
  const limited = turn.cluster && cluster ? { ...place, cluster } : place;
  const recorded = record && (await answerFromRecord(record, { ...reading, place: limited }));
  if (recorded) return { answer: buildRecordAnswer(turn, recorded), isFinal: true };
  if (doubt || !query) return answerInDoubt(sources, turn, reading);
  if (isRecordQuery(query) || (!record && place.incidentId)) {
    const answer =
      query.intent === 'thanks'
        ? buildRuleAnswer(turn, 'completed', [recordMessages.welcome])
        : buildRuleAnswer(turn, 'unanswered', [
            query.intent === 'help' ? messages.NEEDS_MODEL_MESSAGE : messages.NEEDS_SERVER_MESSAGE,
          ]);
    return { answer, isFinal: true };
  }

  const where = formatPlace({ ...place, incidentId: undefined });
  if (query.intent === 'knowledge') {
    const topic = terms.length === 0 && reading.isInherited && where ? where : turn.question;
    const passages = filterRelevantPassages(await sources.searchKnowledge(topic, place.namespace), terms);
    const { answer, ...rest } = answerWithPassages(turn, passages);
    const heading = topic === where ? `${messages.aboutHeading(where)[turn.language]}\n` : '';
    return { answer: { ...rest, answer: heading + answer }, passages };
  }
  requireValidPlace(place);
  turn.step(messages.lookingAtMessage(where)[turn.language]);
  if (query.intent === 'metric') {
    const answer = await answerWithMetrics(turn, query, place, opened, list);
    return { answer, isFinal: answer.status === 'completed' };
  }
  const needsCluster = !opened.metrics || query.intent === 'list' || query.intent === 'changes';
  if (needsCluster && !opened.source) return { answer: buildRuleAnswer(turn, 'unanswered', [NO_CLUSTER_MESSAGE]) };
  if (query.intent === 'list')
    return { answer: await answerWithResourceList(turn, query, place, list, reading.describeFailure), isFinal: true };
  const answer = await answerWithReport(turn, query.intent, place, sources);
  // Whoever follows up on a report with "why?" wants more than the same report.
  const isFollowUp =
    query.intent === 'diagnosis' && reading.isInherited && turn.history.length > 0 && where !== '' && !turn.remediate;
  const isConfident = isReportQuery(query) && answer.report !== undefined && hasConfidentFinding(answer.report);
  return { answer, isFinal: isConfident && !isFollowUp };
}

async function askModel(
  { respond, openToolbox }: NonNullable<AnswerSources['model']>,
  turn: QuestionTurn,
  cluster: string,
  { place }: Interpretation,
  { answer, passages = [] }: RuleResult,
): Promise<Answer> {
  const toolbox = await openToolbox(place.namespace);
  const guides = passages.map((hit) => {
    const raw = `${formatPassageTitle(hit)}\n${hit.text}`;
    return observationToSection(toolbox.archive.add({ source: runbookSourceName(hit), raw, summary: raw }));
  });
  const byCode =
    answer.status !== 'unanswered' &&
    guides.length === 0 &&
    toolbox.archive.add({ source: 'dod-agent', raw: answer.answer, summary: answer.answer });
  const where = [place.incidentId, formatPlace({ ...place, incidentId: undefined })].filter(Boolean).join(', ');
  const heading = where && `${messages.aboutHeading(where)[turn.language]}\n`;
  turn.say(heading);
  const response = await streamModelAnswer(respond, turn, {
    purpose: turn.mode,
    known: [
      { heading: SCOPE_HEADING, text: [cluster, where].filter(Boolean).join(': ') },
      ...(byCode ? [{ ...observationToSection(byCode), weight: 2 }] : []),
      ...guides,
    ],
    commands: answer.report?.recommendations.flatMap(({ command }) => command ?? []) ?? [],
    toolbox,
  });
  const isCodeOfUse = answer.status !== 'unanswered' || response.failure !== undefined;
  const whole = addRuleAnswer(turn, response, isCodeOfUse ? answer : undefined, toolbox.unavailable);
  return { ...whole, answer: heading + whole.answer };
}

export async function answerLocally(sources: AnswerSources, turn: QuestionTurn): Promise<Answer> {
  const reading = await interpret(sources, turn);
  const result = await answerByRules(sources, turn, reading);
  if (!sources.model || result.isFinal) return streamAnswer(turn, { subject: reading.subject, ...result.answer });
  const answer = await askModel(sources.model, turn, sources.cluster, reading, result);
  // A "yes" after the model's answer does not confirm a guess that was never shown.
  return {
    ...answer,
    subject: answer.answeredBy === 'model' ? { ...reading.subject, unconfirmed: undefined } : reading.subject,
  };
}
