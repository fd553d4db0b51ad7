import type { SimulatedCounter } from './evaluate-promql.ts';

/** One incident of the demo. It has either a recording of its namespace, or a simulation. */
export interface DemoScenario {
  recording?: string;
  simulation?: {
    deployments: string[];
    /** The Deployment that is given a new image as the fault begins. */
    released?: string;
    /** Each expression, by the name of its alert. */
    rules: Record<string, string>;
    listCounters(isFaulty: (time: number) => boolean): SimulatedCounter[];
  };
  namespace: string;
  /** The workload that the alerts are about, which is not always the one at fault. */
  deployment: string;
  severity: 'critical' | 'warning';
  /** Each summary, by the name of its alert. */
  alerts: Record<string, string>;
}
