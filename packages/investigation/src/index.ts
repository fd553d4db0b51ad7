export { type Finding, finding, type Report, type Resource, report } from './report.ts';
