import { incidentChangedEvent } from '@dod/events';
import { HOUR_MS, MINUTE_MS, type StartedService } from '@dod/runtime';
import { createOnCallOverrideReader } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import { indexAlertsOfClosedIncidents } from './alert-search-index.ts';
import type { ConsoleDependencies } from './dependencies.ts';
import { createFiguresCache } from './figures/cache.ts';
import { createConsoleApp } from './http/app.ts';
import { createAuthenticator } from './http/authenticate.ts';
import { withOpenApiRoute } from './http/openapi.ts';
import { deleteOldModelCalls, deleteOldTokens } from './retention.ts';
import { alertRoutes } from './routes/alerts.ts';
import { apiTokenRoutes } from './routes/api-tokens.ts';
import { auditRoutes } from './routes/audit.ts';
import { automationPauseRoutes } from './routes/automation-pause.ts';
import { bulkActionRoutes } from './routes/bulk-actions.ts';
import { deadLetterRoutes } from './routes/dead-letters.ts';
import { eventStreamRoutes } from './routes/event-stream.ts';
import { feedbackRoutes } from './routes/feedback.ts';
import { filterSuggestionRoutes } from './routes/filter-suggestions.ts';
import { incidentActionRoutes } from './routes/incident-actions.ts';
import { incidentExportRoutes } from './routes/incident-exports.ts';
import { incidentMetricRoutes } from './routes/incident-metric.ts';
import { incidentPatternRoutes } from './routes/incident-patterns.ts';
import { incidentRoutes } from './routes/incidents.ts';
import { knowledgeRoutes } from './routes/knowledge.ts';
import { learningReviewRoutes } from './routes/learning-reviews.ts';
import { maintenanceWindowRoutes } from './routes/maintenance-windows.ts';
import { nodeCommandRoutes } from './routes/node-commands.ts';
import { noteRoutes } from './routes/notes.ts';
import { onCallRoutes } from './routes/on-call.ts';
import { overviewRoutes } from './routes/overview.ts';
import { peerRoutes } from './routes/peers.ts';
import { policyReplayRoutes } from './routes/policy-replay.ts';
import { procedureRoutes } from './routes/procedures.ts';
import { questionRoutes } from './routes/questions.ts';
import { runNoteRoutes } from './routes/run-notes.ts';
import { runRoutes } from './routes/runs.ts';
import { sessionRoutes } from './routes/session.ts';
import { silenceRoutes } from './routes/silences.ts';
import { statsRoutes } from './routes/stats.ts';
import { createIncidentFeed } from './stream/incident-feed.ts';
import { createRunEventStreamer } from './stream/run-events.ts';

export type * from './api-types.ts';

const ROUTES = [
  ...incidentRoutes,
  ...incidentActionRoutes,
  ...bulkActionRoutes,
  ...noteRoutes,
  ...incidentMetricRoutes,
  ...incidentExportRoutes,
  ...feedbackRoutes,
  ...incidentPatternRoutes,
  ...learningReviewRoutes,
  ...policyReplayRoutes,
  ...alertRoutes,
  ...silenceRoutes,
  ...maintenanceWindowRoutes,
  ...filterSuggestionRoutes,
  ...onCallRoutes,
  ...runRoutes,
  ...nodeCommandRoutes,
  ...procedureRoutes,
  ...runNoteRoutes,
  ...questionRoutes,
  ...knowledgeRoutes,
  ...peerRoutes,
  ...automationPauseRoutes,
  ...sessionRoutes,
  ...apiTokenRoutes,
  ...auditRoutes,
  ...statsRoutes,
  ...overviewRoutes,
  ...deadLetterRoutes,
  ...eventStreamRoutes,
];

export async function start(dependencies: ConsoleDependencies): Promise<StartedService> {
  const { config, bus, store, clock, log, lifetime, publicUrl } = dependencies;
  const authenticate = createAuthenticator(dependencies);
  const feed = createIncidentFeed(store, clock, lifetime, authenticate);
  const followRun = createRunEventStreamer(store, bus, lifetime, authenticate);

  bus.listen(lifetime, incidentChangedEvent, () => feed.wake());
  lifetime.every('retention', HOUR_MS, () =>
    bus.forgetDeadLetters(new Date(clock().getTime() - config.retention.dead_letters)),
  );
  lifetime.every('search index', MINUTE_MS, () => store.query((db) => indexAlertsOfClosedIncidents(db, clock())));
  lifetime.every('retention of tokens', HOUR_MS, () => deleteOldTokens(dependencies));
  lifetime.every('retention of model calls', HOUR_MS, () => deleteOldModelCalls(dependencies));

  const getFigures = createFiguresCache(store, clock, lifetime);
  const duty = createOnCallLookup(config, clock, log, createOnCallOverrideReader(store));
  const context = { ...dependencies, feed, followRun, getFigures, duty };
  return { http: createConsoleApp(withOpenApiRoute(ROUTES, publicUrl), context, authenticate) };
}
