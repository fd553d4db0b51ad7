// The API's answers as a client receives them.
import type * as z from 'zod';
import type { nodeCommand } from './routes/commands.ts';
import type { deadLetter } from './routes/dead-letters.ts';
import type { pause } from './routes/pause.ts';
import type { me } from './routes/session.ts';
import type { silence } from './routes/silences.ts';
import type { newToken, token } from './routes/tokens.ts';
import type { incident, incidentDetail } from './shapes/incident.ts';
import type { knowledgeAdded, knowledgeDocument, knowledgeHit, knowledgeSource } from './shapes/knowledge.ts';

export type { Problem } from './http/errors.ts';
export type { Page } from './paging.ts';
export type DeadLetter = z.input<typeof deadLetter>;
export type Incident = z.input<typeof incident>;
export type IncidentDetail = z.input<typeof incidentDetail>;
export type Me = z.input<typeof me>;
export type KnowledgeAdded = z.input<typeof knowledgeAdded>;
export type KnowledgeDocument = z.input<typeof knowledgeDocument>;
export type KnowledgeHit = z.input<typeof knowledgeHit>;
export type KnowledgeSource = z.input<typeof knowledgeSource>;
export type NewToken = z.input<typeof newToken>;
export type NodeCommand = z.input<typeof nodeCommand>;
export type Pause = z.input<typeof pause>;
export type Silence = z.input<typeof silence>;
export type Token = z.input<typeof token>;
