import { actionSchema } from '@dod/procedures';
import * as z from 'zod';

const OUTCOMES = ['success', 'needs_followup', 'failed', 'timeout'] as const;
export type AgentOutcome = (typeof OUTCOMES)[number];

/** The agent executor's work on an incident. Each of its steps is a plan of its own. */
export const agentStateSchema = z.object({
  status: z
    .enum(['running', 'choosing', 'proposing', ...OUTCOMES])
    .describe('running a step, a model choosing the next, proposing it to a person; or how the work ended'),
  reason: z.string().describe('Why the step was chosen, or why the work ended'),
  reasonZh: z.string().optional().describe('The reason in Chinese'),
  planIds: z.array(z.string()).describe('The steps that were approved, in order'),
  maxSteps: z.int(),
  until: z.iso.datetime(),
  next: actionSchema.nullable().describe("The model's choice, until it is decided"),
  offersUndo: z.boolean().describe('Whether an undo is offered if the work ends now'),
});
export type AgentState = z.infer<typeof agentStateSchema>;

export function isAgentActive(work: AgentState | null): work is AgentState {
  return work !== null && !(OUTCOMES as readonly string[]).includes(work.status);
}
