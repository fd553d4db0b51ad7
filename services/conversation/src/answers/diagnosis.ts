import { renderReportForTerminal } from '@dod/investigation';
import { untranslatedText } from '@dod/runtime';
import { findLatestCorrection, findLatestDiagnosis, formatCorrectionLines, type Incident } from '@dod/store';
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { buildIncidentNameFilter, findIncidentsAskedAbout, queryIncidents } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import { describePendingPlan, formatIncidentHeadline, formatIncidentList } from './format-incidents.ts';
import { forwardQuestion } from './forward-question.ts';

const investigate = (turn: ChatTurn, cluster: string | undefined, target: string): Promise<ChatReply> =>
  forwardQuestion(turn, 'ask', [], { cluster, target });

async function showStoredDiagnosis(turn: ChatTurn, incident: Incident): Promise<ChatReply> {
  const report = await turn.store.query((db) => findLatestDiagnosis(db, incident.id));
  const correction = await turn.store.query((db) => findLatestCorrection(db, incident.id));
  const diagnosed = report
    ? renderReportForTerminal(report, turn.language).map(untranslatedText)
    : [messages.notDiagnosed];
  const findings = correction ? formatCorrectionLines(correction, report?.findings[0]?.rootCause) : diagnosed;
  return {
    lines: [formatIncidentHeadline(incident), ...findings, ...(await describePendingPlan(turn, incident))],
    incidentId: incident.id,
  };
}

/** Answers with an incident's stored diagnosis, or asks for a new investigation of the cluster. */
export async function answerDiagnosis(turn: ChatTurn, inquiry: Inquiry): Promise<ChatReply> {
  const { path, cluster, names, wantsFreshLook } = inquiry;
  const found = await findIncidentsAskedAbout(turn, inquiry);
  if (path && (wantsFreshLook || found.total === 0)) return investigate(turn, cluster, path);
  if (found.total > 1) return { lines: [messages.whichToExplain, ...formatIncidentList(found)] };
  if (found.shown[0]) return showStoredDiagnosis(turn, found.shown[0]);

  // An earlier incident knows where a workload of that name runs.
  const [earlier] = names[0] ? (await queryIncidents(turn, buildIncidentNameFilter(names[0]), [], 1)).shown : [];
  if (earlier?.subject?.namespace)
    return investigate(turn, earlier.cluster, `${earlier.subject.namespace}/${earlier.subject.name}`);
  return forwardQuestion(turn, 'ask', [messages.noneOpen(names.join(' ')), messages.giveAPath]);
}
