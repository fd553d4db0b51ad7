export { type Decision, decision, type RiskLevel } from './decision.ts';
