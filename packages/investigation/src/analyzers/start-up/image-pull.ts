import type { Observed } from '@dod/cluster';
import { type Analyzer, quote } from '../../analyzer.ts';
import { type ContainerCase, type Explanation, eachFailingContainer, knowsContainers } from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import type { Change } from '../../signs/changes.ts';
import * as words from '../../words/image-pull.ts';

/** What containerd, CRI-O and Docker say. The first match counts. */
const SIGNS: [words.PullCause, RegExp][] = [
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

function registryOf(image: string): string {
  const [first = '', ...rest] = image.split('/');
  return rest.length > 0 && /[.:]|^localhost$/.test(first) ? first : 'docker.io';
}

function classify(said: string, image: string): words.PullCause | undefined {
  // The name of an image, alone or in a URL, may hold any of the words above.
  const withoutNames = said.replace(/"[^"\s]*"|\bhttps?:\/\/\S+/g, '').replaceAll(image, '');
  return SIGNS.find(([, sign]) => sign.test(withoutNames))?.[0];
}

/** A new tag does not make a registry unreachable, and going back to the old one would not reach it either. */
function couldCause(cause: words.PullCause, name: string, { container, field, before, after }: Change): boolean {
  if (cause === 'image-unauthorized' && /^(?:imagePullSecrets|serviceAccountName)$/.test(field)) return true;
  if (container !== name) return false;
  if (field !== 'image') return field === 'imagePullPolicy';
  const isRegistryAtFault = cause === 'registry-unreachable' || cause === 'image-rate-limited';
  return !isRegistryAtFault || !before || registryOf(before) !== registryOf(after ?? '');
}

function explain({
  scene,
  suspect,
  pod,
  status,
  spec,
  who,
  waiting,
  events,
  symptom,
}: ContainerCase): Explanation | undefined {
  if (symptom !== 'pull') return undefined;
  const image = spec?.image ?? /image "([^"]+)"/.exec(waiting?.message ?? '')?.[1] ?? '';
  // While it backs off, the status may no longer say why. The events still do.
  const statements: { from: Observed; reason?: string; message?: string }[] = [
    { from: pod, ...waiting },
    ...events
      .filter((event) => event.warning && event.message.includes(`"${image}"`))
      .map((event) => ({ from: event, message: event.message }))
      .reverse(),
  ];
  const telling = statements
    .map((one) => ({ ...one, cause: classify(`${one.reason ?? ''} ${one.message ?? ''}`, image) }))
    .find(({ cause }) => cause);
  const cause = telling?.cause ?? 'image-pull-failed';
  const { from, message } = telling ?? { from: pod, ...waiting };
  const lostSecret = events.findLast(
    ({ reason }) => cause === 'image-unauthorized' && reason === 'FailedToRetrieveImagePullSecret',
  );

  const facts = {
    who,
    image,
    registry: registryOf(image),
    message: message ?? waiting?.reason ?? '',
    lostSecret: lostSecret && /\(([^()]+)\)/.exec(lostSecret.message)?.[1],
  };
  const explanation = {
    cause,
    confidence: telling ? 0.95 : 0.7,
    rootCause: words.rootCause(cause, facts),
    evidence: [...quote(from, message), ...quote(pod, waiting?.reason), ...quote(lostSecret, lostSecret?.message)],
    advice: [{ action: words.advice(cause, facts) }],
  };
  return blameWorkload(explanation, suspect, scene, (change) => couldCause(cause, status.name, change));
}

export const imagePull: Analyzer = {
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
