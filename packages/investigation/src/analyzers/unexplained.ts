import type { Ref } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { type Analyzer, type Hypothesis, quote } from '../analyzer.ts';
import { argumentsFor } from '../remedies.ts';
import { troubleOfNode } from '../signs/abnormal.ts';
import { type Complaint, complaintAbout } from '../signs/complaint.ts';
import * as words from '../words/unexplained.ts';

function unknown(resource: Ref, { from, message }: Complaint, closer: Ref): Hypothesis {
  return {
    cause: 'unknown',
    resource,
    confidence: 0.3,
    fallback: true,
    rootCause: words.unknown(describeTarget(resource), message),
    evidence: quote(from, message),
    advice: [{ action: words.LOOK_CLOSER, kubectl: `describe ${argumentsFor(closer)}` }],
  };
}

/** Something is wrong and no analyzer knows why. Saying so keeps it from passing for healthy. */
export const unexplained: Analyzer = {
  analyze: (scene) => [
    ...scene.suspects.flatMap((suspect) => {
      const complaint = complaintAbout(suspect, scene);
      return complaint ? [unknown(suspect.resource, complaint, suspect.examined[0] ?? suspect.resource)] : [];
    }),
    ...scene.suspectNodes.map((node) => {
      const trouble = troubleOfNode(node);
      return unknown(node, { from: node, message: trouble?.message ?? trouble?.type ?? node.name }, node);
    }),
  ],
};
