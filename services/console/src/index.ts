import { incidentChanged } from '@dod/events';
import { HOUR, type Service } from '@dod/runtime';
import { createDuty } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';
import { createFigures } from './figures/latest.ts';
import { createApp } from './http/app.ts';
import { createAuthenticator } from './http/authenticate.ts';
import { withOpenApi } from './http/openapi.ts';
import { actionRoutes } from './routes/actions.ts';
import { alertRoutes } from './routes/alerts.ts';
import { auditRoutes } from './routes/audit.ts';
import { bulkRoutes } from './routes/bulk.ts';
import { commandRoutes } from './routes/commands.ts';
import { deadLetterRoutes } from './routes/dead-letters.ts';
import { eventRoutes } from './routes/events.ts';
import { exportRoutes } from './routes/exports.ts';
import { feedbackRoutes } from './routes/feedback.ts';
import { incidentRoutes } from './routes/incidents.ts';
import { knowledgeRoutes } from './routes/knowledge.ts';
import { metricRoutes } from './routes/metric.ts';
import { noteRoutes } from './routes/notes.ts';
import { overviewRoutes } from './routes/overview.ts';
import { patternRoutes } from './routes/patterns.ts';
import { pauseRoutes } from './routes/pause.ts';
import { peerRoutes } from './routes/peers.ts';
import { procedureRoutes } from './routes/procedures.ts';
import { questionRoutes } from './routes/questions.ts';
import { replayRoutes } from './routes/replay.ts';
import { reviewRoutes } from './routes/reviews.ts';
import { runRoutes } from './routes/runs.ts';
import { sessionRoutes } from './routes/session.ts';
import { silenceRoutes } from './routes/silences.ts';
import { statsRoutes } from './routes/stats.ts';
import { tokenRoutes } from './routes/tokens.ts';
import { createFeed } from './stream/feed.ts';
import { createRunFollower } from './stream/run-events.ts';

export type * from './wire.ts';

const ROUTES = [
  ...incidentRoutes,
  ...actionRoutes,
  ...bulkRoutes,
  ...noteRoutes,
  ...metricRoutes,
  ...exportRoutes,
  ...feedbackRoutes,
  ...patternRoutes,
  ...reviewRoutes,
  ...replayRoutes,
  ...alertRoutes,
  ...silenceRoutes,
  ...runRoutes,
  ...commandRoutes,
  ...procedureRoutes,
  ...questionRoutes,
  ...knowledgeRoutes,
  ...peerRoutes,
  ...pauseRoutes,
  ...sessionRoutes,
  ...tokenRoutes,
  ...auditRoutes,
  ...statsRoutes,
  ...overviewRoutes,
  ...deadLetterRoutes,
  ...eventRoutes,
];

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, store, clock, log, lifetime, publicUrl } = dependencies;
  const authenticate = createAuthenticator(dependencies);
  const feed = createFeed(store, clock, lifetime, authenticate);
  const followRun = createRunFollower(store, bus, lifetime, authenticate);

  bus.listen(lifetime, incidentChanged, () => feed.wake());
  lifetime.every('retention', HOUR, () =>
    bus.forgetDeadLetters(new Date(clock().getTime() - config.retention.dead_letters)),
  );

  const figures = createFigures(store, clock, lifetime);
  const duty = createDuty(config, clock, log);
  const context = { ...dependencies, feed, followRun, figures, duty };
  return { http: createApp(withOpenApi(ROUTES, publicUrl), context, authenticate) };
}
