export { askFor, type Sitting } from './ask.ts';
export { type Call, type Caller, createCaller } from './calls.ts';
export { fit, type Section, sectionOf } from './fit.ts';
export { groundQuote, isObserved, type Quotable } from './grounding.ts';
export { loadPrompts, type Prompts } from './prompts.ts';
export { type Answered, type Errand, runSubAgent } from './sub-agent.ts';
export { type Case, type Diagnosis, fingerprintOf, needsModel } from './investigation/case.ts';
export { type Opinion, reused, withOpinion, withoutAnswer } from './investigation/opinion.ts';
export { createReasoner, type Reasoner, stillHolds } from './investigation/reasoner.ts';
