export { createResponder, type ModelAnswer, type Question, type Responder } from './answers/responder.ts';
export {
  type Diagnosis,
  fingerprintEvidence,
  isConfident,
  needsModel,
  type ReasonerInput,
} from './investigation/input.ts';
export { emptyOpinion, markOpinionReused, mergeOpinion } from './investigation/opinion.ts';
export { createReasoner, isOpinionStillValid, type Reasoner } from './investigation/reasoner.ts';
export { observationToSection } from './prompt-sections.ts';
export { loadPrompts } from './prompts.ts';
export { createNextStepChooser, type NextStep } from './remediation/next-step-chooser.ts';
export type { NextStepLimits } from './remediation/validate-choice.ts';
