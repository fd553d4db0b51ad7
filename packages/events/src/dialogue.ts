// Asking for a run in words.

import { givenParams, type Skill, value } from '@dod/procedures';
import { LANGUAGES } from '@dod/runtime';
import { principal } from '@dod/teams';
import * as z from 'zod';
import { question } from './declare.ts';

const name = z.string().max(100);

const offer = z.object({ skill: z.custom<Skill>(), configured: z.array(z.string()) });
/** A procedure, and the names of the parameters that the configuration gives. */
export type Offer = z.infer<typeof offer>;
export const listOffers = question('executor', 'offers', 1, z.object({}), z.array(offer));

export const draft = z.object({
  procedure: name,
  intent: name,
  strategy: name.optional(),
  isPreview: z.boolean(),
  params: z.record(name, value),
  language: z.enum(LANGUAGES),
});
/** What a person has said so far. It never holds a secret. */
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

/** Of a sealed `spoken`. */
export const speak = question('conversation', 'speak', 1, z.object({ by: principal, sealed: z.string() }), said);
