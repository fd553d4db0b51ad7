import type { ModelReply, ModelRequest, ModelScript } from '@dod/models/testing';

type Stage = 'plan' | 'step' | 'conclude' | 'deep';

/** Tells the stages apart by the answer that each asks for. */
export function detectStage({ system }: ModelRequest): Stage {
  const keys = { plan: '"checks":', step: '"decision":', conclude: '"findings":' };
  return (Object.entries(keys).find(([, key]) => system.includes(key))?.[0] as Stage) ?? 'deep';
}

export const toolCallStep = (...calls: [tool: string, args: object][]) => ({
  why: 'It may show the cause.',
  decision: 'continue',
  calls: calls.map(([tool, args]) => ({ tool, args: JSON.stringify(args) })),
});

export const modelFinding = (quote: string, more: object = {}) => ({
  cause: 'Pool Exhausted',
  resource: { kind: 'Deployment', namespace: 'shop', name: 'cart' },
  rootCause: 'The pool of 50 workers is used up.',
  evidence: [{ source: 'logs', quote }],
  confidence: 0.9,
  fix: { type: 'none', number: 0 },
  ...more,
});

interface StageReplies {
  /** The reply to each step, counted from 1. When there is none, the model decides to report. */
  steps?: object[] | ((step: number, request: ModelRequest) => object | undefined);
  deep?: (request: ModelRequest) => ModelReply;
  findings?: object[] | (() => Promise<object[]>);
  recommendations?: object[];
}

/** A script for the model stand-in, with a reply for each stage of an investigation. */
export const scriptInvestigation =
  ({ steps = [], deep, findings = [], recommendations = [] }: StageReplies): ModelScript =>
  async (request) => {
    const stage = detectStage(request);
    if (stage === 'plan') return { json: { checks: ['Read the log of cart.'] } };
    if (stage === 'deep') return deep?.(request) ?? 'Nothing.';
    if (stage === 'conclude')
      return { json: { findings: Array.isArray(findings) ? findings : await findings(), recommendations } };
    const number = Number(/This is step (\d+)/.exec(request.prompt)?.[1]);
    const step = Array.isArray(steps) ? steps[number - 1] : steps(number, request);
    return { json: step ?? { why: 'That is enough.', decision: 'report' } };
  };
