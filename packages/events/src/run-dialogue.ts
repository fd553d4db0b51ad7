// The messages of the dialogue in which a person asks for a run in plain language.

import { givenParams, type Skill, value } from '@dod/procedures';
import { LANGUAGES } from '@dod/runtime';
import { principal } from '@dod/teams';
import * as z from 'zod';
import { defineRequest } from './define.ts';

const name = z.string().max(100);

const availableProcedure = z.object({ skill: z.custom<Skill>(), configured: z.array(z.string()) });
/** A procedure, and the names of the parameters that the configuration gives. */
export type Offer = z.infer<typeof availableProcedure>;
export const listOffers = defineRequest('executor', 'offers', 1, z.object({}), z.array(availableProcedure));

export const draft = z.object({
  procedure: name,
  intent: name,
  strategy: name.optional(),
  isPreview: z.boolean(),
  params: z.record(name, value),
  language: z.enum(LANGUAGES),
});
/** The run request that a person has built up so far. It never holds a secret. */
export type Draft = z.infer<typeof draft>;

export const LONGEST_SPOKEN = 4000;

export const spoken = z.strictObject({
  text: z.string().max(LONGEST_SPOKEN),
  draft: draft.optional().describe('From the previous answer'),
  runId: name.optional().describe('The run that resume, cancel and why mean when they name none'),
  language: draft.shape.language.optional().describe('For a text that is not in Chinese. Default: as configured'),
  params: givenParams.default({}).describe('From a parameters file. Unlike the text, it may hold secrets'),
});

export const said = z.object({
  lines: z.array(z.string()).describe('None if the text is not about a procedure'),
  draft: draft.optional().describe('Send it with the next text'),
  runId: z.string().optional().describe('A run to follow'),
  isNew: z.boolean().optional().describe('Whether this text made the run'),
  language: draft.shape.language.optional(),
});
export type Said = z.infer<typeof said>;

/** Takes an encrypted `dialogueInputSchema`, and returns the next reply of the dialogue. */
export const speak = defineRequest('conversation', 'speak', 1, z.object({ by: principal, sealed: z.string() }), said);
