// The messages of the dialogue in which a person asks for a run in plain language.

import { paramsInputSchema, runValueSchema, type Skill } from '@dod/procedures';
import { LANGUAGES } from '@dod/runtime';
import { principalSchema } from '@dod/teams';
import * as z from 'zod';
import { defineRequest } from './define-bus-messages.ts';

const name = z.string().max(100);

const availableProcedure = z.object({ skill: z.custom<Skill>(), configured: z.array(z.string()) });
/** A procedure, and the names of the parameters that the configuration gives. */
export type AvailableProcedure = z.infer<typeof availableProcedure>;
export const listAvailableProceduresRequest = defineRequest(
  'executor',
  'offers',
  1,
  z.object({}),
  z.array(availableProcedure),
);

export const runDraftSchema = z.object({
  procedure: name,
  intent: name,
  strategy: name.optional(),
  isPreview: z.boolean(),
  params: z.record(name, runValueSchema),
  language: z.enum(LANGUAGES),
});
/** The run request that a person has built up so far. It never holds a secret. */
export type RunDraft = z.infer<typeof runDraftSchema>;

export const MAX_DIALOGUE_INPUT_LENGTH = 4000;

export const runDialogueInputSchema = z.strictObject({
  text: z.string().max(MAX_DIALOGUE_INPUT_LENGTH),
  draft: runDraftSchema.optional().describe('From the previous answer'),
  runId: name.optional().describe('The run that resume, cancel and why mean when they name none'),
  language: runDraftSchema.shape.language
    .optional()
    .describe('For a text that is not in Chinese. Default: as configured'),
  params: paramsInputSchema.default({}).describe('From a parameters file. Unlike the text, it may hold secrets'),
});

export const runDialogueReplySchema = z.object({
  lines: z.array(z.string()).describe('None if the text is not about a procedure'),
  draft: runDraftSchema.optional().describe('Send it with the next text'),
  runId: z.string().optional().describe('A run to follow'),
  isNew: z.boolean().optional().describe('Whether this text made the run'),
  language: runDraftSchema.shape.language.optional(),
});
export type RunDialogueReply = z.infer<typeof runDialogueReplySchema>;

/** Takes an encrypted `dialogueInputSchema`, and returns the next reply of the dialogue. */
export const continueRunDialogueRequest = defineRequest(
  'conversation',
  'speak',
  1,
  z.object({ by: principalSchema, sealed: z.string() }),
  runDialogueReplySchema,
);

/** What a model adds to a plan, to a failure that awaits a decision, or to a report. `shown` holds no secret. */
export const writeRunNotesRequest = defineRequest(
  'conversation',
  'run-notes',
  1,
  z.object({ about: z.enum(['plan', 'failure', 'report']), shown: z.string(), language: z.enum(LANGUAGES) }),
  z.object({ notes: z.array(z.string()) }),
);
