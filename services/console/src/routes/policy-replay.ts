// Replays stored decisions under a changed policy, or as if shadow mode were off. Nothing is written.
import { setImmediate } from 'node:timers/promises';
import { autonomyLevelSchema, type Config, ConfigError, durationSchema, withPolicyOverrides } from '@dod/config';
import {
  type Decision,
  type DecisionInput,
  diffDecisions,
  fromStoredDecisionInput,
  getDecisionSeverity,
  replayDecision,
  withAutonomy,
} from '@dod/policy';
import { formatPlan } from '@dod/procedures';
import { Refusal, untranslatedText } from '@dod/runtime';
import { type Db, decisions, incidents, readPastIncidents } from '@dod/store';
import { and, desc, eq, gte, type SQL, sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { optionalFilterSql, paginationQuerySchema } from '../pagination.ts';
import { nameSchema } from '../schemas/common.ts';
import { policyReplayReportSchema, shadowReportSchema } from '../schemas/learning.ts';

const MAX_DECISIONS = 10_000;
const ALERTS_SAMPLED = 20;

interface StoredDecision {
  incidentId: string;
  title: string;
  at: Date;
  labels: Record<string, string>;
  decision: Decision;
  situation: DecisionInput;
}

/** The latest first. A decision with no finding keeps no situation, since its incident and alerts are all there was. */
async function readDecisions(db: Db, where: SQL | undefined): Promise<{ all: StoredDecision[]; isComplete: boolean }> {
  const { title, labels, cluster, namespace, team: routedTeam } = incidents;
  const { incidentId, createdAt: at, decision, situation } = decisions;
  const alerts = sql<
    DecisionInput['alerts'] | null
  >`case when ${situation} is null then (select json_agg(some_alerts) from (
    select name, labels from alerts where incident_id = ${incidentId}
    union all select name, labels from past_alerts where incident_id = ${incidentId} limit ${ALERTS_SAMPLED}) some_alerts) end`;
  const rows = await db
    .select({ incidentId, title, at, labels, decision, situation, alerts, place: { cluster, namespace, routedTeam } })
    .from(decisions)
    .innerJoin(incidents, eq(incidents.id, incidentId))
    .where(where)
    .orderBy(desc(decisions.id))
    .limit(MAX_DECISIONS + 1);
  const nothing = { fixes: { verified: 0, failed: 0 }, holds: [], spent: { onTargetToday: 0, lastHour: 0 } };
  const all = rows.slice(0, MAX_DECISIONS).map(({ place, alerts: sample, situation: kept, ...row }) => {
    const bare = { ...place, ...nothing, severity: getDecisionSeverity(row.decision), alerts: sample ?? [] };
    return { ...row, situation: fromStoredDecisionInput(kept ?? bare, row.at) };
  });
  return { all, isComplete: rows.length <= MAX_DECISIONS };
}

async function replayAll(
  config: Config,
  all: StoredDecision[],
): Promise<(StoredDecision & { again: ReturnType<typeof replayDecision> })[]> {
  const made = [];
  for (const one of all) {
    made.push({ ...one, again: replayDecision(config, one.situation, one.labels) });
    // Under dod up, alerts arrive on this same thread.
    if (made.length % 100 === 0) await setImmediate();
  }
  return made;
}

function applyPolicy(config: Config, policy: object | undefined): Config {
  try {
    return policy ? withPolicyOverrides(config, policy) : config;
  } catch (error) {
    throw error instanceof ConfigError ? new Refusal('invalid', untranslatedText(error.message)) : error;
  }
}

const reportQuery = z.object({
  window: durationSchema.prefault('7d'),
  team: nameSchema.optional(),
  limit: paginationQuerySchema.shape.limit,
});

const windowCondition = ({ window, team }: z.infer<typeof reportQuery>, now: Date): SQL | undefined =>
  and(gte(decisions.createdAt, new Date(now.getTime() - window)), optionalFilterSql(incidents.team, team));

export const policyReplayRoutes = [
  defineRoute('post', '/replay', {
    name: 'replayDecisions',
    summary: 'Make the stored decisions again under another policy, and list those that differ',
    role: 'operator',
    body: z.strictObject({
      ...reportQuery.shape,
      policy: z
        .record(z.string(), z.unknown())
        .optional()
        .describe(
          'A configuration file as JSON. Only the keys that bear on decisions are read. Default: the running one',
        ),
      autonomy: autonomyLevelSchema.optional().describe('For every team, whatever the policy says'),
    }),
    result: policyReplayReportSchema,
    async handle({ body }, { store, clock, config }) {
      const policy = applyPolicy(config, body.policy);
      const { all, isComplete } = await store.query((db) => readDecisions(db, windowCondition(body, clock())));
      const made = await replayAll(body.autonomy ? withAutonomy(policy, body.autonomy) : policy, all);
      const items = made.flatMap(({ incidentId, title, at, decision: before, again: { decision: after } }) => {
        const differs = diffDecisions(before, after);
        return differs.length > 0 ? { incidentId, title, at, differs, before, after } : [];
      });
      return { replayed: all.length, isComplete, total: items.length, items: items.slice(0, body.limit) };
    },
  }),
  defineRoute('get', '/shadow', {
    name: 'getShadowReport',
    summary: 'What dod-agent would have done for the incidents that it decided in shadow',
    role: 'viewer',
    query: reportQuery.extend({ autonomy: autonomyLevelSchema.prefault('medium').describe('The autonomy to suppose') }),
    result: shadowReportSchema,
    async handle({ query }, { store, clock, config }) {
      const where = and(windowCondition(query, clock()), sql`${decisions.decision} ->> 'autonomy' = 'shadow'`);
      const { all, isComplete } = await store.query((db) => readDecisions(db, where));
      const latest = [...new Map(all.toReversed().map((one) => [one.incidentId, one])).values()].reverse();
      const past = await store.query((db) =>
        readPastIncidents(
          db,
          latest.map(({ incidentId }) => incidentId),
        ),
      );
      const made = await replayAll(withAutonomy(config, query.autonomy), latest);
      const items = made.map(({ incidentId, title, at, situation: { plan, finding, severity }, again }, index) => {
        const { resolution = null, verdict = null, actualResolution = null } = past[index] ?? {};
        const { decision, urgency } = again;
        return {
          incidentId,
          title,
          at,
          cause: finding?.cause ?? null,
          plan: plan && 'kind' in plan && decision.action !== 'escalate' ? formatPlan(plan).en : null,
          wouldPage: (urgency?.severity ?? severity) === 'critical',
          decision,
          resolution,
          verdict,
          actualResolution,
        };
      });
      const byAction = { auto_resolve: 0, await_consent: 0, await_approval: 0, escalate: 0 };
      for (const { decision } of items) byAction[decision.action] += 1;
      return {
        autonomy: query.autonomy,
        isComplete,
        total: items.length,
        pages: items.filter(({ wouldPage }) => wouldPage).length,
        byAction,
        calledIncorrect: items.filter(({ verdict }) => verdict === 'incorrect').length,
        items: items.slice(0, query.limit),
      };
    },
  }),
];
