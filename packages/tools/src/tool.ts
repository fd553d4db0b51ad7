import type { IncidentState } from '@dod/lifecycle';
import type * as z from 'zod';

/** The facts that rules took from a raw text, and the few lines of it that enter a prompt. */
export interface ToolOutputSummary {
  summary: string;
  structured?: unknown;
}

export interface ToolOutput {
  /** What a reader would look up, such as `pod/cart-5d9f-x2`. */
  source: string;
  /** Only what the back end said. An argument echoed here would let a model quote its own words as evidence. */
  raw: string;
  /** Is given `raw` once that is redacted and bounded. Without it, the summary is the start of `raw`. */
  digest?(this: void, raw: string): ToolOutputSummary;
}

export interface Tool<Parameters extends z.ZodType = z.ZodType> {
  name: string;
  description: string;
  parameters: Parameters;
  /** The states of an incident in which it may be called. */
  states: readonly IncidentState[];
  /** When it needs longer than most. */
  timeoutMs?: number;
  /** What it throws is told to the model. */
  run(args: z.output<Parameters>, context: { signal: AbortSignal }): Promise<ToolOutput>;
}

/** Infers the type of `run`'s arguments from `parameters`. */
export const defineTool = <Parameters extends z.ZodType>(tool: Tool<Parameters>): Tool => tool;
