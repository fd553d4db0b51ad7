import type { WithObservation } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, HypothesisWithoutResource, SpecChange } from '../../types/index.ts';
import { analyzeEachFailingContainer, type FailingContainerContext, hasContainerStates } from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';

/** What containerd, CRI-O and Docker say. The first match counts. */
const PULL_ERRORS: [messages.ImagePullCause, RegExp][] = [
  ['image-invalid', /InvalidImageName|invalid reference format|couldn't parse image/i],
  ['image-rate-limited', /toomanyrequests|too many requests|pull rate limit/i],
  [
    'image-unauthorized',
    /unauthorized|\bforbidden|(?<!permission )denied|authentication required|no basic auth|authorization failed/i,
  ],
  ['image-not-found', /not found|manifest unknown|name unknown|no match for platform|ErrImageNeverPull/i],
  [
    'registry-unreachable',
    /no such host|server misbehaving|name resolution|connection re(?:fused|set)|timeout|timed out|deadline exceeded|no route to host|unreachable|x509|tls:|HTTP response to HTTPS|bad gateway|service unavailable|RegistryUnavailable|\bEOF\b/i,
  ],
];

function parseRegistry(image: string): string {
  const [first = '', ...rest] = image.split('/');
  return rest.length > 0 && /[.:]|^localhost$/.test(first) ? first : 'docker.io';
}

function classify(reported: string, image: string): messages.ImagePullCause | undefined {
  // The name of an image, alone or in a URL, may hold any of the words above.
  const withoutNames = reported.replace(/"[^"\s]*"|\bhttps?:\/\/\S+/g, '').replaceAll(image, '');
  return PULL_ERRORS.find(([, sign]) => sign.test(withoutNames))?.[0];
}

/** A new tag does not make a registry unreachable, and going back to the old one would not reach it either. */
function couldCause(
  cause: messages.ImagePullCause,
  name: string,
  { container, field, before, after }: SpecChange,
): boolean {
  if (cause === 'image-unauthorized' && /^(?:imagePullSecrets|serviceAccountName)$/.test(field)) return true;
  if (container !== name) return false;
  if (field !== 'image') return field === 'imagePullPolicy';
  const isRegistryAtFault = cause === 'registry-unreachable' || cause === 'image-rate-limited';
  return !isRegistryAtFault || !before || parseRegistry(before) !== parseRegistry(after ?? '');
}

function explain(failing: FailingContainerContext): HypothesisWithoutResource | undefined {
  const { snapshot, candidate, pod, status, spec, who, waiting, events, stage } = failing;
  if (stage !== 'pull') return undefined;
  const image = spec?.image ?? /image "([^"]+)"/.exec(waiting?.message ?? '')?.[1] ?? '';
  // While it backs off, the status may no longer say why. The events still do.
  const statements: { from: WithObservation; reason?: string; message?: string }[] = [
    { from: pod, ...waiting },
    ...events
      .filter((event) => event.warning && event.message.includes(`"${image}"`))
      .map((event) => ({ from: event, message: event.message }))
      .reverse(),
  ];
  const classified = statements
    .map((one) => ({ ...one, cause: classify(`${one.reason ?? ''} ${one.message ?? ''}`, image) }))
    .find(({ cause }) => cause);
  const cause = classified?.cause ?? 'image-pull-failed';
  const { from, message } = classified ?? { from: pod, ...waiting };
  const lostSecret = events.findLast(
    ({ reason }) => cause === 'image-unauthorized' && reason === 'FailedToRetrieveImagePullSecret',
  );

  const facts = {
    who,
    image,
    registry: parseRegistry(image),
    message: message ?? waiting?.reason ?? '',
    lostSecret: lostSecret && /\(([^()]+)\)/.exec(lostSecret.message)?.[1],
  };
  const explanation: HypothesisWithoutResource = {
    cause,
    certainty: classified ? 'confirmed' : 'likely',
    rootCause: messages.cannotPullImageMessage(cause, facts),
    evidence: [
      ...quoteEvidence(from, message),
      ...quoteEvidence(pod, waiting?.reason),
      ...quoteEvidence(lostSecret, lostSecret?.message),
    ],
    advice: [{ action: messages.adviseFixImagePull(cause, facts) }],
  };
  return blameWorkload(explanation, candidate, snapshot, (change) => couldCause(cause, status.name, change));
}

export const imagePullAnalyzer: Analyzer = {
  analyze: analyzeEachFailingContainer(explain),
  rulesOut: { what: messages.IMAGE_PULL_FAULT_LABEL, when: hasContainerStates },
};
