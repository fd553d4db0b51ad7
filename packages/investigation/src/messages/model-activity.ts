import { type Text, text, untranslatedText } from '@dod/runtime';
import type { ModelActivity } from '../types/index.ts';

const NOTES: Partial<Record<ModelActivity['outcome'], Text>> = {
  pending: text('A model is still investigating, and may revise this report.', '模型仍在调查，可能会修订本报告。'),
  reused: text(
    'The evidence is unchanged, so its earlier diagnosis was reused.',
    '证据未变，因此沿用了模型先前的诊断。',
  ),
};

export function describeModelActivity({ outcome, steps, inputTokens, outputTokens, cost }: ModelActivity): Text[] {
  const note = NOTES[outcome];
  const spent = text(
    `${inputTokens} tokens in, ${outputTokens} out${cost > 0 ? `, costing ${cost.toFixed(4)}` : ''}`,
    `输入 ${inputTokens} 个 token，输出 ${outputTokens} 个${cost > 0 ? `，费用 ${cost.toFixed(4)}` : ''}`,
  );
  return [
    ...steps.map(({ decision, why, calls }, index) =>
      untranslatedText([`${index + 1}. ${decision}: ${why}`, ...calls.map(({ call }) => call)].join(' | ')),
    ),
    note ?? spent,
  ];
}
