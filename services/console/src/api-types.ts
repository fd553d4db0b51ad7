// The types of the API's responses, as JSON.
import type * as z from 'zod';
import type { apiTokenSchema, createdApiTokenSchema } from './routes/api-tokens.ts';
import type { auditEntrySchema } from './routes/audit.ts';
import type { automationPauseStatusSchema } from './routes/automation-pause.ts';
import type { bulkActionResultSchema } from './routes/bulk-actions.ts';
import type { deadLetterSchema } from './routes/dead-letters.ts';
import type { diagnosisAccuracyReportSchema } from './routes/feedback.ts';
import type { incidentMetricChartSchema } from './routes/incident-metric.ts';
import type { observationSchema } from './routes/incidents.ts';
import type { maintenanceWindowSchema } from './routes/maintenance-windows.ts';
import type { nodeCommandSchema } from './routes/node-commands.ts';
import type { onCallOverrideSchema, onCallScheduleSchema } from './routes/on-call.ts';
import type { overviewSchema } from './routes/overview.ts';
import type { currentUserSchema } from './routes/session.ts';
import type { silencePreviewSchema, silenceSchema } from './routes/silences.ts';
import type {
  announcedHistoryEntrySchema,
  incidentDetailSchema,
  incidentSchema,
  listedIncidentSchema,
} from './schemas/incident.ts';
import type {
  addKnowledgeResultSchema,
  knowledgeDocumentSchema,
  knowledgeHitSchema,
  knowledgeSourceSchema,
} from './schemas/knowledge.ts';
import type * as learning from './schemas/learning.ts';
import type { runDetailSchema, runSchema } from './schemas/run.ts';

export type { Answer } from '@dod/events';
export type { Finding, Report } from '@dod/investigation';
export type { RunReport } from '@dod/procedures';
export type { ApiErrorBody } from './http/errors.ts';
export type { Page } from './pagination.ts';
export type AnnouncedHistoryEntry = z.input<typeof announcedHistoryEntrySchema>;
export type AuditEntry = z.input<typeof auditEntrySchema>;
export type DeadLetter = z.input<typeof deadLetterSchema>;
export type Incident = z.input<typeof incidentSchema>;
export type IncidentDetail = z.input<typeof incidentDetailSchema>;
export type ListedIncident = z.input<typeof listedIncidentSchema>;
export type CurrentUser = z.input<typeof currentUserSchema>;
export type AddKnowledgeResult = z.input<typeof addKnowledgeResultSchema>;
export type KnowledgeDocument = z.input<typeof knowledgeDocumentSchema>;
export type KnowledgeHit = z.input<typeof knowledgeHitSchema>;
export type KnowledgeSource = z.input<typeof knowledgeSourceSchema>;
export type CreatedApiToken = z.input<typeof createdApiTokenSchema>;
export type NodeCommand = z.input<typeof nodeCommandSchema>;
export type BulkActionResult = z.input<typeof bulkActionResultSchema>;
export type IncidentMetricChart = z.input<typeof incidentMetricChartSchema>;
export type Observation = z.input<typeof observationSchema>;
export type OnCallOverride = z.input<typeof onCallOverrideSchema>;
export type OnCallSchedule = z.input<typeof onCallScheduleSchema>;
export type Overview = z.input<typeof overviewSchema>;
export type AutomationPauseStatus = z.input<typeof automationPauseStatusSchema>;
export type Run = z.input<typeof runSchema>;
export type RunDetail = z.input<typeof runDetailSchema>;
export type Silence = z.input<typeof silenceSchema>;
export type SilencePreview = z.input<typeof silencePreviewSchema>;
export type MaintenanceWindow = z.input<typeof maintenanceWindowSchema>;
export type ApiToken = z.input<typeof apiTokenSchema>;
export type DiagnosisAccuracyReport = z.input<typeof diagnosisAccuracyReportSchema>;
export type LearningDraft = z.input<typeof learning.learningDraftSchema>;
export type AutonomyFallback = z.input<typeof learning.autonomyFallbackSchema>;
export type NoisyAlert = z.input<typeof learning.noisyAlertSchema>;
export type IncidentPattern = z.input<typeof learning.incidentPatternSchema>;
export type PolicyReplayReport = z.input<typeof learning.policyReplayReportSchema>;
export type ShadowReport = z.input<typeof learning.shadowReportSchema>;
export type SimilarIncident = z.input<typeof learning.similarIncidentSchema>;
export type RiskThresholdTuning = z.input<typeof learning.riskThresholdTuningSchema>;
