// Routes an interpreted question to the part of the record that answers it.
import { formatPlace, type Interpretation, type QuestionQuery } from '@dod/questions';
import type { Incident } from '@dod/store';
import { findIncidentsInPlace, type IncidentMatches, toIncidentPlace } from './find-incidents.ts';
import { formatIncidentList } from './format-incidents.ts';
import { describeIncidentStatus } from './incident-status.ts';
import { recordMessages } from './messages.ts';
import { describeOpenIncidents } from './open-incidents.ts';
import { answerFromPastIncidents } from './past-incidents.ts';
import type { RecordAnswer, RecordContext } from './record-context.ts';
import { describeRecordedGuidance } from './recorded-guidance.ts';
import { describeStoredDiagnosis } from './stored-diagnosis.ts';
import { describeWhoIsOnCall } from './who-is-on-call.ts';

/** Whether only the record or the rota can answer it, so that no cluster has to be chosen. */
export const isRecordQuery = (query: QuestionQuery | undefined): boolean =>
  query?.source === 'record' || /^(?:incidents|history|duty|help|thanks)$/.test(query?.intent ?? '');

export const isReportQuery = (query: QuestionQuery | undefined): boolean =>
  /^(?:diagnosis|status|fix|impact)$/.test(query?.intent ?? '');

async function answerAboutIncident(
  context: RecordContext,
  query: QuestionQuery,
  incident: Incident,
): Promise<RecordAnswer> {
  const subject = { place: toIncidentPlace(incident), query };
  if (query.intent === 'status') return { lines: await describeIncidentStatus(context, incident), subject };
  return { ...(await describeStoredDiagnosis(context, incident, query.intent)), subject };
}

function askWhichIncident({ subject }: Interpretation, query: QuestionQuery, found: IncidentMatches): RecordAnswer {
  const lines = [recordMessages.whichToExplain, ...formatIncidentList(found)];
  return { lines, status: 'unanswered', subject: { ...subject, unconfirmed: { query } } };
}

async function answerReportQuery(
  context: RecordContext,
  interpretation: Interpretation,
  query: QuestionQuery,
  prefersRecord: boolean,
): Promise<RecordAnswer | undefined> {
  const { place, doubt, subject } = interpretation;
  const isOnlyOnRecord = query.source === 'record' || (!place.namespace && Boolean(place.alert ?? place.team));
  const isOfIncident =
    place.incidentId !== undefined || doubt !== undefined || (prefersRecord && place.target !== undefined);
  if (!isOnlyOnRecord && (query.source === 'cluster' || !isOfIncident)) return undefined;
  const found = await findIncidentsInPlace(context, place);
  const [first] = found.shown;
  if (first && found.total === 1) return answerAboutIncident(context, query, first);
  if (first && query.intent !== 'status') return askWhichIncident(interpretation, query, found);
  return first || isOnlyOnRecord ? { lines: (await describeOpenIncidents(context, place)).lines, subject } : undefined;
}

/**
 * Undefined when the question needs a cluster, the knowledge base or a model. With `prefersRecord`, a workload that has
 * an open incident is answered from that incident, and the cluster is not read again.
 */
export async function answerFromRecord(
  context: RecordContext,
  interpretation: Interpretation,
  prefersRecord = false,
): Promise<RecordAnswer | undefined> {
  const { query, place, doubt, subject, terms, isUnverified } = interpretation;
  if (!query || (doubt && doubt.reason !== 'no-subject')) return undefined;
  if (isReportQuery(query)) return answerReportQuery(context, interpretation, query, prefersRecord);
  const answer = (lines: RecordAnswer['lines']): RecordAnswer =>
    isUnverified
      ? { lines: [...lines, recordMessages.nameUnchecked(formatPlace(place))], status: 'partial', subject }
      : { lines, subject };
  switch (query.intent) {
    case 'help':
      return answer(recordMessages.help);
    case 'thanks':
      return answer([recordMessages.welcome]);
    case 'duty':
      return answer(await describeWhoIsOnCall(context, place));
    case 'incidents':
      return answer((await describeOpenIncidents(context, place, query)).lines);
    case 'history':
      return answer(await answerFromPastIncidents(context, place, terms));
    case 'knowledge': {
      const related = terms.length === 0 ? (await findIncidentsInPlace(context, place)).shown : [];
      const lines = related.length > 0 ? await describeRecordedGuidance(context, related) : [];
      return lines.length > 0 ? answer(lines) : undefined;
    }
    default:
      return undefined;
  }
}
