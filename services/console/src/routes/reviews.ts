// What waits for a person's judgement: drafts, steps of a threshold, and falls back to `approve`.

import { decideOnTuning, liftFallBack, reviewDraft } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { DRAFT_STATUSES, drafts, fallBacks, TUNING_STATUSES, tunings } from '@dod/store';
import { eq, getTableName } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import * as z from 'zod';
import { type Call, type Route, route } from '../http/route.ts';
import { byNumber, matching, pageOf, paging, readPage, shown } from '../paging.ts';
import { byNumericId, draft, fallBack, tuning } from '../shapes/learning.ts';
import { freeText, wordsAmong, written } from '../shapes/values.ts';

const LONGEST_DRAFT = 50_000;

async function readOne<Shape extends z.ZodRawShape>(
  { store }: Call,
  table: typeof drafts | typeof tunings | typeof fallBacks,
  shape: z.ZodObject<Shape>,
  id: number,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const [row] = await store.query((db) =>
    db
      .select(shown<PgTable, Shape>(table, shape) as Record<string, PgColumn>)
      .from(table as typeof drafts)
      .where(eq(table.id, id)),
  );
  if (!row) throw new Refusal('not_found', `No entry under ${getTableName(table).replace('_', '-')} has the id ${id}.`);
  return row as z.infer<z.ZodObject<Shape>>;
}

function onDraft(act: 'approve' | 'reject', summary: string): Route {
  const text = z.string().trim().min(1).max(LONGEST_DRAFT).optional().describe('With approve: the corrected text');
  return route(
    {
      method: 'post',
      path: `/drafts/:id/${act}`,
      name: `${act}Draft`,
      summary,
      role: 'operator',
      params: byNumericId,
      // Strict, or a misspelt key would approve the text without its corrections.
      body: z.strictObject({ text, reason: freeText.optional() }),
      result: draft,
    },
    async ({ params: { id }, body }, call) => {
      const { bus, by, redact } = call;
      await bus.ask(reviewDraft, {
        id,
        by,
        act,
        text: written(body.text, redact),
        reason: written(body.reason, redact),
      });
      return readOne(call, drafts, draft, id);
    },
  );
}

function onTuning(act: 'approve' | 'reject' | 'revert', summary: string): Route {
  return route(
    {
      method: 'post',
      path: `/tunings/:id/${act}`,
      name: `${act}Tuning`,
      summary,
      role: 'operator',
      params: byNumericId,
      result: tuning,
    },
    async ({ params: { id } }, call) => {
      await call.bus.ask(decideOnTuning, { id, by: call.by, act });
      return readOne(call, tunings, tuning, id);
    },
  );
}

export const reviewRoutes = [
  route(
    {
      method: 'get',
      path: '/drafts',
      name: 'listDrafts',
      summary: 'Drafts of knowledge entries and SOPs. With status=pending, the review queue',
      role: 'viewer',
      query: paging.extend({ status: wordsAmong(DRAFT_STATUSES) }),
      result: pageOf(draft),
    },
    ({ query }, { store }) => {
      const where = [matching(drafts.status, query.status)];
      return store.query((db) =>
        readPage(db, { table: drafts, shape: draft, where, order: byNumber(drafts.id) }, query),
      );
    },
  ),
  route(
    {
      method: 'get',
      path: '/drafts/:id',
      name: 'getDraft',
      summary: 'One draft',
      role: 'viewer',
      params: byNumericId,
      result: draft,
    },
    ({ params: { id } }, call) => readOne(call, drafts, draft, id),
  ),
  onDraft('approve', 'Put a draft to use. An SOP takes an admin'),
  onDraft('reject', 'Turn a draft down, or withdraw one that was approved'),
  route(
    {
      method: 'get',
      path: '/tunings',
      name: 'listTunings',
      summary: 'Every step of a risk threshold that feedback has led to',
      role: 'viewer',
      query: paging.extend({ status: wordsAmong(TUNING_STATUSES) }),
      result: pageOf(tuning),
    },
    ({ query }, { store }) => {
      const where = [matching(tunings.status, query.status)];
      return store.query((db) =>
        readPage(db, { table: tunings, shape: tuning, where, order: byNumber(tunings.id) }, query),
      );
    },
  ),
  onTuning('approve', 'Apply a step that gives more freedom. It takes an admin'),
  onTuning('reject', 'Turn a proposed step down'),
  onTuning('revert', 'Take the latest step back. If that gives more freedom, it takes an admin'),
  route(
    {
      method: 'get',
      path: '/fall-backs',
      name: 'listFallBacks',
      summary: 'When a team fell back to approve, and why',
      role: 'viewer',
      query: paging,
      result: pageOf(fallBack),
    },
    ({ query }, { store }) =>
      store.query((db) =>
        readPage(db, { table: fallBacks, shape: fallBack, where: [], order: byNumber(fallBacks.id) }, query),
      ),
  ),
  route(
    {
      method: 'post',
      path: '/fall-backs/:id/lift',
      name: 'liftFallBack',
      summary: 'Give a team its configured autonomy again',
      role: 'admin',
      params: byNumericId,
      result: fallBack,
    },
    async ({ params: { id } }, call) => {
      await call.bus.ask(liftFallBack, { id, by: call.by });
      return readOne(call, fallBacks, fallBack, id);
    },
  ),
];
