export { decide, type Situation } from './decide.ts';
export { type Decision, decision, type RiskLevel } from './decision.ts';
export { riskiestEnvironment } from './environment.ts';
export { mayApprove } from './permissions.ts';
export { type Facts, forcingRule } from './rules.ts';
