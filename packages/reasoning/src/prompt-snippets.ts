// Short texts that are sent to a model. The longer prompts are the Markdown files in ./prompts.
import type { PromptSection } from './prompt-sections.ts';

export const TOO_MANY_TOOL_CALLS_NOTE = 'Not run: at most three calls in a turn.';

export const repeatedCallNote = (id: string): string =>
  `Not run again. You made this call before, and its result is ${id}.`;

export const ANSWER_NOW_PROMPT_SECTION: PromptSection = {
  heading: 'No more calls',
  text: 'Answer now from what you have, and say what is still unknown.',
  trusted: true,
  weight: 10,
};

export const PROMPT_SECTION_HEADINGS = {
  subject: 'Under investigation',
  code: 'What code found',
  hints: "The team's hints",
  tools: 'Tools',
  plan: 'The plan',
  early: 'Earlier steps, shortened',
  earlier: 'Earlier in this conversation',
  question: 'The question',
  progress: 'Progress',
  tried: 'Changes that were made, and did not cure the fault',
  targets: 'The only targets that may be changed',
  atFault: 'The workload at fault',
  latestFix: 'The latest fix, as a person told it',
  record: 'The record of the incidents',
  turnedDown: 'Why code turned down your last choice',

  answer: (topic: string): string => `An assistant's answer, which is not evidence, to: ${topic}`,
};

export const stepCountNote = (step: number, most: number): string => `This is step ${step} of at most ${most}.`;
