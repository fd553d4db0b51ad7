export {
  createQuestionResponder,
  type ModelAnswer,
  type Question,
  type QuestionResponder,
} from './answers/question-responder.ts';
export { createDraftWriter, type DraftWriter, type ModelDraft } from './drafts/draft-writer.ts';
export { emptyModelDiagnosis, markModelDiagnosisReused, mergeModelDiagnosis } from './investigation/model-diagnosis.ts';
export { createReasoner, isModelDiagnosisStillValid, type Reasoner } from './investigation/reasoner.ts';
export {
  fingerprintEvidence,
  hasConfidentFinding,
  needsModelInvestigation,
  type ReasonerInput,
  type RuleBasedDiagnosis,
} from './investigation/reasoner-input.ts';
export { loadPrompts } from './load-prompts.ts';
export { observationToSection } from './prompt-sections.ts';
export { createNextStepChooser, type NextRemediationStep } from './remediation/next-step-chooser.ts';
export type { NextStepLimits } from './remediation/validate-choice.ts';
