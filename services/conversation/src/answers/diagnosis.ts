import { renderReport } from '@dod/investigation';
import { verbatim } from '@dod/runtime';
import { type Incident, latestDiagnosis } from '@dod/store';
import { askedAbout, find, isCalled } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline, listOf, planOf } from './lines.ts';
import { openQuestion } from './open.ts';

const investigate = (turn: Turn, cluster: string | undefined, target: string): Promise<Answer> =>
  openQuestion(turn, 'ask', [], { cluster, target });

async function recall(turn: Turn, incident: Incident): Promise<Answer> {
  const report = await turn.store.query((db) => latestDiagnosis(db, incident.id));
  const findings = report ? renderReport(report, turn.language).map(verbatim) : [messages.notDiagnosed];
  return { lines: [headline(incident), ...findings, ...(await planOf(turn, incident))], incidentId: incident.id };
}

/** An incident's diagnosis on record, or a fresh look at the cluster. */
export async function diagnosis(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const { path, cluster, names, wantsFreshLook } = inquiry;
  const found = await askedAbout(turn, inquiry);
  if (path && (wantsFreshLook || found.total === 0)) return investigate(turn, cluster, path);
  if (found.total > 1) return { lines: [messages.whichToExplain, ...listOf(found)] };
  if (found.shown[0]) return recall(turn, found.shown[0]);

  // An earlier incident knows where a workload of that name runs.
  const [earlier] = names[0] ? (await find(turn, isCalled(names[0]), [], 1)).shown : [];
  if (earlier?.subject?.namespace)
    return investigate(turn, earlier.cluster, `${earlier.subject.namespace}/${earlier.subject.name}`);
  return openQuestion(turn, 'ask', [messages.noneOpen(names.join(' ')), messages.giveAPath]);
}
