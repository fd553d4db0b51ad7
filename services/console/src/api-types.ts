// The types of the API's responses, as JSON.
import type * as z from 'zod';
import type { auditEntrySchema } from './routes/audit.ts';
import type { bulkOutcomeSchema } from './routes/bulk-actions.ts';
import type { deadLetterSchema } from './routes/dead-letters.ts';
import type { accuracyReportSchema } from './routes/feedback.ts';
import type { metricSchema } from './routes/incident-metric.ts';
import type { observationSchema } from './routes/incidents.ts';
import type { maintenanceWindowSchema } from './routes/maintenance-windows.ts';
import type { nodeCommandSchema } from './routes/node-commands.ts';
import type { overrideSchema, scheduleSchema } from './routes/on-call.ts';
import type { overviewSchema } from './routes/overview.ts';
import type { pauseSchema } from './routes/pause.ts';
import type { currentUserSchema } from './routes/session.ts';
import type { silencePreviewSchema, silenceSchema } from './routes/silences.ts';
import type { newTokenSchema, tokenSchema } from './routes/tokens.ts';
import type { incidentDetailSchema, incidentSchema, listedIncidentSchema } from './schemas/incident.ts';
import type {
  documentSchema,
  knowledgeAddedSchema,
  knowledgeHitSchema,
  knowledgeSourceSchema,
} from './schemas/knowledge.ts';
import type * as learning from './schemas/learning.ts';
import type { runDetailSchema, runSchema } from './schemas/run.ts';

export type { Answer } from '@dod/events';
export type { Finding, Report } from '@dod/investigation';
export type { RunReport } from '@dod/procedures';
export type { Problem } from './http/errors.ts';
export type { Page } from './paging.ts';
export type AuditEntry = z.input<typeof auditEntrySchema>;
export type DeadLetter = z.input<typeof deadLetterSchema>;
export type Incident = z.input<typeof incidentSchema>;
export type IncidentDetail = z.input<typeof incidentDetailSchema>;
export type ListedIncident = z.input<typeof listedIncidentSchema>;
export type CurrentUser = z.input<typeof currentUserSchema>;
export type KnowledgeAdded = z.input<typeof knowledgeAddedSchema>;
export type KnowledgeDocument = z.input<typeof documentSchema>;
export type KnowledgeHit = z.input<typeof knowledgeHitSchema>;
export type KnowledgeSource = z.input<typeof knowledgeSourceSchema>;
export type NewToken = z.input<typeof newTokenSchema>;
export type NodeCommand = z.input<typeof nodeCommandSchema>;
export type BulkOutcome = z.input<typeof bulkOutcomeSchema>;
export type Metric = z.input<typeof metricSchema>;
export type Observation = z.input<typeof observationSchema>;
export type OnCallOverride = z.input<typeof overrideSchema>;
export type OnCallSchedule = z.input<typeof scheduleSchema>;
export type Overview = z.input<typeof overviewSchema>;
export type Pause = z.input<typeof pauseSchema>;
export type Run = z.input<typeof runSchema>;
export type RunDetail = z.input<typeof runDetailSchema>;
export type Silence = z.input<typeof silenceSchema>;
export type SilencePreview = z.input<typeof silencePreviewSchema>;
export type MaintenanceWindow = z.input<typeof maintenanceWindowSchema>;
export type Token = z.input<typeof tokenSchema>;
export type AccuracyReport = z.input<typeof accuracyReportSchema>;
export type Draft = z.input<typeof learning.draftSchema>;
export type FallBack = z.input<typeof learning.fallBackSchema>;
export type NoisyAlert = z.input<typeof learning.noisyAlertSchema>;
export type Pattern = z.input<typeof learning.patternSchema>;
export type ReplayReport = z.input<typeof learning.replayReportSchema>;
export type ShadowReport = z.input<typeof learning.shadowReportSchema>;
export type SimilarIncident = z.input<typeof learning.similarIncidentSchema>;
export type Tuning = z.input<typeof learning.tuningSchema>;
