import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, HypothesisWithoutResource } from '../../types/index.ts';
import { analyzeEachFailingContainer, type FailingContainerContext } from '../analyze-each.ts';

/** A program opens it as a file, or the runtime mounts it over one. */
const WRONG_TYPE = /is a directory|not a directory|EISDIR|是一?个?目录/i;

function explain({
  snapshot,
  pod,
  spec,
  who,
  logs,
  exit,
  waiting,
}: FailingContainerContext): HypothesisWithoutResource | undefined {
  const reported = [
    ...[waiting, exit].map((one) => ({ from: pod, line: one?.message ?? '' })),
    ...logs.flatMap((from) => from.lines.map((line) => ({ from, line }))),
  ].find(({ line }) => WRONG_TYPE.test(line));
  if (!reported) return undefined;
  return (spec?.mounts ?? []).flatMap(({ volume, path, subPath: key }): HypothesisWithoutResource | [] => {
    const [source, ...others] = pod.spec?.volumes?.find(({ name }) => name === volume)?.from ?? [];
    if (!key || !source || source.kind === 'PersistentVolumeClaim' || others.length > 0) return [];
    const { kind, name } = source;
    const keys =
      kind === 'ConfigMap' ? snapshot.listed(kind, pod.namespace)?.find((one) => one.name === name)?.keys : undefined;
    // The keys of a Secret are never read, so the error has to name the path.
    if (keys ? keys.includes(key) : !reported.line.includes(path)) return [];
    const missing = { kind, name, key };
    return {
      cause: kind === 'Secret' ? 'secret-missing' : 'config-missing',
      certainty: 'confirmed',
      rootCause: messages.emptySubPathMessage(who, missing, keys, path),
      evidence: [...quoteEvidence(reported.from, reported.line), ...quoteEvidence(pod, key)],
      advice: [{ action: messages.adviseCorrectSubPath(missing) }],
    };
  })[0];
}

/** For a subPath that names no key, the kubelet mounts an empty directory and says nothing. */
export const missingSubPathAnalyzer: Analyzer = {
  candidateKinds: ({ unhealthy }) =>
    unhealthy.some(({ spec }) => spec?.containers.some(({ mounts }) => mounts?.some(({ subPath }) => subPath)))
      ? ['ConfigMap']
      : [],
  analyze: analyzeEachFailingContainer(explain),
};
