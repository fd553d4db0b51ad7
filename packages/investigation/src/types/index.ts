export type { Cause } from '../causes/catalog.ts';
export type { Certainty } from '../causes/certainty.ts';
export type * from './analyzer.ts';
export type * from './graph.ts';
export type * from './investigation.ts';
export type * from './logs.ts';
export type * from './report.ts';
export type * from './snapshot.ts';
export type * from './workload.ts';
