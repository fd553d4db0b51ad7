// Routes for what a person reviews: drafts, risk threshold changes, and teams that fell back to `approve`.

import { decideThresholdTuningRequest, liftAutonomyFallbackRequest, reviewDraftRequest } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { autonomyFallbacks, DRAFT_STATUSES, drafts, TUNING_STATUSES, tunings } from '@dod/store';
import { eq, getTableName } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import * as z from 'zod';
import { defineRoute, type RequestContext, type Route } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import {
  createPageSchema,
  optionalFilterSql,
  orderByNumber,
  paginationQuerySchema,
  pickColumns,
  readPage,
} from '../pagination.ts';
import { enumListSchema, freeTextSchema, redactOptionalText } from '../schemas/common.ts';
import {
  autonomyFallbackSchema,
  learningDraftSchema,
  numericIdParamsSchema,
  riskThresholdTuningSchema,
} from '../schemas/learning.ts';

const MAX_DRAFT_LENGTH = 50_000;
const draftText = z.string().trim().min(1).max(MAX_DRAFT_LENGTH);

async function requireRow<Shape extends z.ZodRawShape>(
  { store }: RequestContext,
  table: typeof drafts | typeof tunings | typeof autonomyFallbacks,
  shape: z.ZodObject<Shape>,
  id: number,
): Promise<z.infer<z.ZodObject<Shape>>> {
  const [row] = await store.query((db) =>
    db
      .select(pickColumns<PgTable, Shape>(table, shape) as Record<string, PgColumn>)
      .from(table as typeof drafts)
      .where(eq(table.id, id)),
  );
  if (!row) throw new Refusal('not_found', refusalMessages.noEntry(getTableName(table).replace('_', '-'), id));
  return row as z.infer<z.ZodObject<Shape>>;
}

function defineDraftRoute(act: 'approve' | 'reject', summary: string): Route {
  return defineRoute('post', `/drafts/:id/${act}`, {
    name: `${act}Draft`,
    action: `draft.${act}`,
    summary,
    role: 'operator',
    params: numericIdParamsSchema,
    // Strict, or a misspelt key would approve the text without its corrections.
    body: z.strictObject({
      text: draftText.optional().describe('With approve: the corrected text'),
      reason: freeTextSchema.optional(),
    }),
    result: learningDraftSchema,
    async handle({ params: { id }, body }, call) {
      const { bus, by, redact } = call;
      const [text, reason] = [body.text, body.reason].map((given) => redactOptionalText(given, redact));
      await bus.ask(reviewDraftRequest, { id, by, act, text, reason });
      return requireRow(call, drafts, learningDraftSchema, id);
    },
  });
}

function defineTuningRoute(act: 'approve' | 'reject' | 'revert', summary: string): Route {
  return defineRoute('post', `/tunings/:id/${act}`, {
    name: `${act}Tuning`,
    action: `tuning.${act}`,
    summary,
    role: 'operator',
    params: numericIdParamsSchema,
    result: riskThresholdTuningSchema,
    async handle({ params: { id } }, call) {
      await call.bus.ask(decideThresholdTuningRequest, { id, by: call.by, act });
      return requireRow(call, tunings, riskThresholdTuningSchema, id);
    },
  });
}

export const learningReviewRoutes = [
  defineRoute('get', '/drafts', {
    name: 'listDrafts',
    summary: 'Drafts of knowledge entries and SOPs. With status=pending, the review queue',
    role: 'viewer',
    query: paginationQuerySchema.extend({ status: enumListSchema(DRAFT_STATUSES) }),
    result: createPageSchema(learningDraftSchema),
    handle({ query }, { store }) {
      const where = [optionalFilterSql(drafts.status, query.status)];
      return readPage(
        store,
        { table: drafts, shape: learningDraftSchema, where, order: orderByNumber(drafts.id) },
        query,
      );
    },
  }),
  defineRoute('get', '/drafts/:id', {
    name: 'getDraft',
    summary: 'One draft',
    role: 'viewer',
    params: numericIdParamsSchema,
    result: learningDraftSchema,
    handle: ({ params: { id } }, call) => requireRow(call, drafts, learningDraftSchema, id),
  }),
  defineDraftRoute('approve', 'Put a draft to use. An SOP takes an admin'),
  defineDraftRoute('reject', 'Turn a draft down, or withdraw one that was approved'),
  defineRoute('get', '/tunings', {
    name: 'listTunings',
    summary: 'Every step of a risk threshold that feedback has led to',
    role: 'viewer',
    query: paginationQuerySchema.extend({ status: enumListSchema(TUNING_STATUSES) }),
    result: createPageSchema(riskThresholdTuningSchema),
    handle({ query }, { store }) {
      const where = [optionalFilterSql(tunings.status, query.status)];
      return readPage(
        store,
        { table: tunings, shape: riskThresholdTuningSchema, where, order: orderByNumber(tunings.id) },
        query,
      );
    },
  }),
  defineTuningRoute('approve', 'Apply a step that gives more freedom. It takes an admin'),
  defineTuningRoute('reject', 'Turn a proposed step down'),
  defineTuningRoute('revert', 'Take the latest step back. If that gives more freedom, it takes an admin'),
  defineRoute('get', '/fall-backs', {
    name: 'listFallBacks',
    summary: 'When a team fell back to approve, and why',
    role: 'viewer',
    query: paginationQuerySchema,
    result: createPageSchema(autonomyFallbackSchema),
    handle: ({ query }, { store }) =>
      readPage(
        store,
        { table: autonomyFallbacks, shape: autonomyFallbackSchema, order: orderByNumber(autonomyFallbacks.id) },
        query,
      ),
  }),
  defineRoute('post', '/fall-backs/:id/lift', {
    name: 'liftFallBack',
    action: 'autonomy.restore',
    summary: 'Give a team its configured autonomy again',
    role: 'admin',
    params: numericIdParamsSchema,
    result: autonomyFallbackSchema,
    async handle({ params: { id } }, call) {
      await call.bus.ask(liftAutonomyFallbackRequest, { id, by: call.by });
      return requireRow(call, autonomyFallbacks, autonomyFallbackSchema, id);
    },
  }),
];
