const REASONS = {
  unavailable: 'The model is not available',
  timeout: 'The model did not answer in time',
  cancelled: 'The call to the model was cancelled',
  rate_limited: 'The model is rate limited',
  unauthorized: "The model's server did not accept the key",
  rejected: "The model's server rejected the request",
  refused: 'The model declined to answer',
  context: "The prompt does not fit the model's context",
  truncated: "The model's answer was cut off",
  invalid_output: "The model's answer could not be used",
  budget: 'The budget for models does not allow the call',
};
export type ModelFailureKind = keyof typeof REASONS;

/** Its message is one sentence, with no secret in it, that a report can state. */
export class ModelError extends Error {
  override readonly name = 'ModelError';
  readonly reason: ModelFailureKind;

  constructor(reason: ModelFailureKind, detail?: string) {
    super(`${REASONS[reason]}${detail ? `: ${detail.replace(/\.$/, '')}` : ''}.`);
    this.reason = reason;
  }
}
