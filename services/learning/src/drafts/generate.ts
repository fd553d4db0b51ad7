// Drafts knowledge entries and SOPs for recurring incidents that a person solved.
import { createHash } from 'node:crypto';
import { ModelError } from '@dod/models';
import type { DraftWriter, ModelDraft } from '@dod/reasoning';
import { combineSignalWithTimeout, Refusal } from '@dod/runtime';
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
import { SOP_BY_MODEL_MESSAGE, sopUsageMessage } from '../messages.ts';
import { getReportedFix, renderKnowledgeEntry } from './knowledge-entry.ts';
import { type AffectedWorkload, parseFixSteps } from './parse-fix-steps.ts';
import { renderSopSkillFile, validateSopDraft } from './sop.ts';

const MOST_PATTERNS = 500;

type NewDraft = Pick<LearningDraft, 'kind' | 'title' | 'text' | 'digest'>;

/** The workload at fault, or else the one that the alerts name. Labels seldom give a kind, and the usual one is supposed. */
function findWorkload({ fault, subject, namespace }: Incident): AffectedWorkload {
  const [kind = subject?.kind ?? '', place = namespace, name = subject?.name ?? ''] = fault?.split('/').slice(-4) ?? [];
  const isVague = kind === 'Workload' || kind === 'Service';
  return { kind: isVague ? 'Deployment' : kind, namespace: place, name };
}

const hashBasis = (pattern: IncidentPattern, kind: NewDraft['kind'], basis: unknown): string =>
  createHash('sha256')
    .update(JSON.stringify([pattern.id, kind, basis]))
    .digest('hex');

/** The model's draft. Undefined if there is no model or it fails, and the draft is then made from the record alone. */
async function askForDraft(
  { config, log, lifetime }: Dependencies,
  writeDraft: DraftWriter | undefined,
  material: Parameters<DraftWriter>[0],
): Promise<ModelDraft | undefined> {
  const signal = combineSignalWithTimeout(lifetime.signal, config.investigation.timeout);
  const draft = await writeDraft?.(material, signal);
  // A call that a shutdown cut short is left to the next start.
  lifetime.signal.throwIfAborted();
  if (!(draft instanceof ModelError)) return draft;
  log.warn({ reason: draft.message }, 'the model wrote no draft');
  return undefined;
}

/** An SOP that would be refused at its approval is not worth a review. */
function isValidSop(patternId: string, text: string): boolean {
  try {
    validateSopDraft({ patternId, text }, 'the draft');
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

async function buildDrafts(
  dependencies: Dependencies,
  writeDraft: DraftWriter | undefined,
  pattern: IncidentPattern,
  known: Set<string>,
): Promise<NewDraft[]> {
  const { store, config } = dependencies;
  const { language } = config;
  const solved = pattern.incidents.find((one) => one.endedAt !== null && getReportedFix(one) !== null);
  const incident = solved && (await store.query((db) => findIncident(db, solved.id)));
  if (!solved || !incident) return [];
  const { title, actualRootCause } = solved;
  const fix = getReportedFix(solved) ?? '';
  const workload = findWorkload(incident);
  const digest = hashBasis(pattern, 'knowledge', [actualRootCause?.toLowerCase(), fix.toLowerCase()]);
  const record = renderKnowledgeEntry(pattern, title, language);
  // The model is asked once for the same material.
  const byModel = known.has(digest)
    ? undefined
    : await askForDraft(dependencies, writeDraft, { record, fix, workload });
  const entry: NewDraft = {
    kind: 'knowledge',
    title,
    text: renderKnowledgeEntry(pattern, title, language, byModel),
    digest,
  };

  const parsed = parseFixSteps(fix, workload);
  const steps = parsed ?? byModel?.actions;
  if (!steps) return [entry];
  const usage = [sopUsageMessage(title, solved.id, fix), ...(parsed ? [] : [SOP_BY_MODEL_MESSAGE])];
  const text = renderSopSkillFile(pattern.id, solved.cluster, steps, usage.map((part) => part[language]).join('\n\n'));
  const sop: NewDraft = { kind: 'sop', title, text, digest: hashBasis(pattern, 'sop', steps) };
  return parsed || isValidSop(pattern.id, text) ? [entry, sop] : [entry];
}

/** Saves a draft, superseding a pending one. An approved draft stays in use until its successor is approved. */
async function saveDraft(tx: Tx, pattern: IncidentPattern, made: NewDraft): Promise<void> {
  const { db, now } = tx;
  await takeAdvisoryLock(tx, 'drafts');
  if ((await db.$count(drafts, eq(drafts.digest, made.digest))) > 0) return;
  await db
    .update(drafts)
    .set({ status: 'superseded' })
    .where(and(eq(drafts.patternId, pattern.id), eq(drafts.kind, made.kind), eq(drafts.status, 'pending')));
  await db.insert(drafts).values({
    ...made,
    createdAt: now,
    status: 'pending',
    patternId: pattern.id,
    team: pattern.incidents[0]?.team,
    incidentIds: pattern.incidents.map(({ id }) => id),
  });
}

/** No transaction is open while a model writes. */
export async function generateKnowledgeAndSopDrafts(
  dependencies: Dependencies,
  writeDraft: DraftWriter | undefined,
): Promise<void> {
  const { store, clock } = dependencies;
  const now = clock();
  const since = new Date(now.getTime() - PATTERN_WINDOW_MS);
  const where = sql`group_key in (
    select group_key from incidents where resolution = 'person' and ended_at > ${since}
    union select group_key from feedback join incidents on incidents.id = incident_id where actual_resolution is not null)`;
  const { items } = await store.query((db) =>
    readIncidentPatterns(db, { now, where, leastOccurrences: 2, limit: MOST_PATTERNS }),
  );
  const stored = await store.query((db) => db.select({ digest: drafts.digest }).from(drafts));
  const known = new Set(stored.map(({ digest }) => digest));
  for (const pattern of items) {
    const fresh = (await buildDrafts(dependencies, writeDraft, pattern, known)).filter(
      ({ digest }) => !known.has(digest),
    );
    if (fresh.length === 0) continue;
    await store.transaction(async (tx) => {
      for (const made of fresh) await saveDraft(tx, pattern, made);
    });
  }
}
