import { diagnoseNow } from '@dod/events';
import { renderReport } from '@dod/investigation';
import { SECOND } from '@dod/runtime';
import { type Incident, latestDiagnosis } from '@dod/store';
import { askedAbout, find, incidentNamed, isCalled } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline, listOf, planOf } from './lines.ts';

/** An investigation stops reading after 20 s. */
const TIMEOUT_MS = 25 * SECOND;

async function investigate({ bus, words, language }: Turn, cluster: string, path: string): Promise<Answer> {
  const report = await bus.ask(diagnoseNow, { cluster, path }, TIMEOUT_MS);
  return { lines: [words.lookedAt(path, cluster), ...renderReport(report, language)] };
}

async function recall(turn: Turn, incident: Incident): Promise<Answer> {
  const report = await turn.store.query((db) => latestDiagnosis(db, incident.id));
  const findings = report ? renderReport(report, turn.language) : [turn.words.notDiagnosed];
  return { lines: [headline(turn, incident), ...findings, ...(await planOf(turn, incident))], incidentId: incident.id };
}

/** An incident's diagnosis on record, or a fresh look at the cluster. */
export async function diagnosis(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const { words, topic } = turn;
  const { path, cluster, names, wantsFreshLook } = inquiry;
  const found = await askedAbout(turn, inquiry);
  if (path && (wantsFreshLook || found.total === 0))
    return investigate(turn, cluster ?? (topic ? (await incidentNamed(turn, topic)).cluster : ''), path);
  if (found.total > 1) return { lines: [words.whichToExplain, ...listOf(turn, found)] };
  if (found.shown[0]) return recall(turn, found.shown[0]);

  // An earlier incident knows where a workload of that name runs.
  const [earlier] = names[0] ? (await find(turn, isCalled(names[0]), [], 1)).shown : [];
  if (earlier?.subject?.namespace)
    return investigate(turn, earlier.cluster, `${earlier.subject.namespace}/${earlier.subject.name}`);
  return { lines: [words.noneOpen(names.join(' ')), words.giveAPath] };
}
