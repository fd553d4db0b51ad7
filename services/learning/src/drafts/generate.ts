// Drafts knowledge entries and SOPs for recurring incidents that a person solved.
import { createHash } from 'node:crypto';
import {
  drafts,
  findIncident,
  type Incident,
  type IncidentPattern,
  type LearningDraft,
  PATTERN_WINDOW_MS,
  readIncidentPatterns,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { and, eq, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { sopUsageMessage } from '../messages.ts';
import { getReportedFix, renderKnowledgeEntry } from './knowledge-entry.ts';
import { type AffectedWorkload, parseFixSteps } from './parse-fix-steps.ts';
import { renderSopSkillFile } from './sop.ts';

const MOST_PATTERNS = 500;

type NewDraft = Pick<LearningDraft, 'kind' | 'title' | 'text'> & { basis: unknown };

/** The workload at fault, or else the one that the alerts name. Labels seldom give a kind, and the usual one is supposed. */
function findWorkload({ fault, subject, namespace }: Incident): AffectedWorkload {
  const [kind = subject?.kind ?? '', place = namespace, name = subject?.name ?? ''] = fault?.split('/').slice(-4) ?? [];
  const isVague = kind === 'Workload' || kind === 'Service';
  return { kind: isVague ? 'Deployment' : kind, namespace: place, name };
}

async function buildDrafts({ config, db }: Tx, pattern: IncidentPattern): Promise<NewDraft[]> {
  const solved = pattern.incidents.find((one) => one.endedAt !== null && getReportedFix(one) !== null);
  if (!solved) return [];
  const { title, actualRootCause } = solved;
  const fix = getReportedFix(solved) ?? '';
  const basis = [actualRootCause?.toLowerCase(), fix.toLowerCase()];
  const entryText = renderKnowledgeEntry(pattern, title, config.language);
  const entry: NewDraft = { kind: 'knowledge', title, text: entryText, basis };
  const incident = await findIncident(db, solved.id);
  const steps = incident && parseFixSteps(fix, findWorkload(incident));
  if (!steps) return [entry];
  const text = renderSopSkillFile(
    pattern.id,
    solved.cluster,
    steps,
    sopUsageMessage(title, solved.id, fix)[config.language],
  );
  return [entry, { kind: 'sop', title, text, basis: steps }];
}

/** Saves a draft, superseding a pending one. An approved draft stays in use until its successor is approved. */
async function saveDraft(
  tx: Tx,
  pattern: IncidentPattern,
  { basis, ...made }: NewDraft,
  known: Set<string>,
): Promise<void> {
  const { db, now } = tx;
  const digest = createHash('sha256')
    .update(JSON.stringify([pattern.id, made.kind, basis]))
    .digest('hex');
  if (known.has(digest)) return;
  await db
    .update(drafts)
    .set({ status: 'superseded' })
    .where(and(eq(drafts.patternId, pattern.id), eq(drafts.kind, made.kind), eq(drafts.status, 'pending')));
  await db.insert(drafts).values({
    ...made,
    digest,
    createdAt: now,
    status: 'pending',
    patternId: pattern.id,
    team: pattern.incidents[0]?.team,
    incidentIds: pattern.incidents.map(({ id }) => id),
  });
}

export function generateKnowledgeAndSopDrafts({ store }: Dependencies): Promise<void> {
  return store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'drafts');
    const since = new Date(tx.now.getTime() - PATTERN_WINDOW_MS);
    const where = sql`group_key in (
      select group_key from incidents where resolution = 'person' and ended_at > ${since}
      union select group_key from feedback join incidents on incidents.id = incident_id where actual_resolution is not null)`;
    const { items } = await readIncidentPatterns(tx.db, {
      now: tx.now,
      where,
      leastOccurrences: 2,
      limit: MOST_PATTERNS,
    });
    const known = new Set((await tx.db.select({ digest: drafts.digest }).from(drafts)).map(({ digest }) => digest));
    for (const pattern of items)
      for (const made of await buildDrafts(tx, pattern)) await saveDraft(tx, pattern, made, known);
  });
}
