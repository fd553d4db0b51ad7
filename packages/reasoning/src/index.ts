export { createResponder, type Question, type Responder, type Response } from './answers/responder.ts';
export { sectionOf } from './fit.ts';
export { type Case, type Diagnosis, fingerprintOf, isSure, needsModel } from './investigation/case.ts';
export { reused, withOpinion, withoutAnswer } from './investigation/opinion.ts';
export { createReasoner, type Reasoner, stillHolds } from './investigation/reasoner.ts';
export { loadPrompts } from './prompts.ts';
export type { Bounds } from './remediation/choice.ts';
export { createChooser, type NextStep } from './remediation/chooser.ts';
