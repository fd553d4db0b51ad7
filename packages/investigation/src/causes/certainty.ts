// The levels of evidence. An analyzer names one, and every number in a report derives from it.

const CONFIDENCE = {
  /** Kubernetes or the program states this very cause, or two independent signs agree on it. */
  confirmed: 0.95,
  /** One direct sign shows it, and nothing that was read speaks against it. */
  strong: 0.85,
  /** It is inferred, and another cause could leave the same signs. */
  likely: 0.7,
  /** It fits what was read, and little points to it. */
  possible: 0.5,
  /** Something is wrong here, and nothing shows why. */
  none: 0.3,
};

export type Certainty = keyof typeof CONFIDENCE;

export const toConfidence = (certainty: Certainty): number => CONFIDENCE[certainty];

export const isCertaintyAtLeast = (certainty: Certainty, least: Certainty): boolean =>
  CONFIDENCE[certainty] >= CONFIDENCE[least];

export const raiseCertaintyTo = (certainty: Certainty, least: Certainty): Certainty =>
  isCertaintyAtLeast(certainty, least) ? certainty : least;

/** Sorts the best evidence first. */
export const compareByCertainty = (one: { certainty: Certainty }, other: { certainty: Certainty }): number =>
  CONFIDENCE[other.certainty] - CONFIDENCE[one.certainty];
