// Kubernetes generates name suffixes from these characters only: no vowels, so that they never spell a word.
const SUFFIX_CHARACTER = '[bcdfghjklmnpqrstvwxz2456789]';
const SCHEDULED_MINUTE = String.raw`\d{8,10}`;

/** The suffixes that controllers add to a workload's name, most specific first. */
const POD_SUFFIXES = [
  `-${SCHEDULED_MINUTE}(?:-\\d+)?-[a-z0-9]{5}`, // CronJob
  `-(?:${SUFFIX_CHARACTER}{8,10}|(?=[a-z]*\\d)[a-z0-9]{8,10})-${SUFFIX_CHARACTER}{5}`, // Deployment
  String.raw`-(?=[a-f]*\d)(?=\d*[a-f]|\d{8})[a-f0-9]{4,10}-[a-z0-9]{1,5}`, // Deployment, by the hash alone
  `-${SUFFIX_CHARACTER}{4,10}${SUFFIX_CHARACTER}{5}(?<=^.{63})`, // Deployment whose name was cut to fit 63 characters
  String.raw`-\d{1,4}`, // StatefulSet
  `-${SUFFIX_CHARACTER}{5}`, // DaemonSet, Job
].map((suffix) => new RegExp(`(?<=.)${suffix}$`));

/** The name of the workload behind a pod, as far as its name tells. A bare pod is its own workload. */
export function guessPodOwner(pod: string): string {
  const suffix = POD_SUFFIXES.find((pattern) => pattern.test(pod));
  return suffix ? pod.replace(suffix, '') : pod;
}

export function guessReplicaSetOwner(replicaSet: string): string {
  return replicaSet.replace(new RegExp(`(?<=.)-${SUFFIX_CHARACTER}{6,10}$`), '');
}

/** The CronJob that made this Job, if its name ends in a scheduled minute. */
export function guessJobOwner(job: string): string | undefined {
  return new RegExp(`^(.+)-${SCHEDULED_MINUTE}$`).exec(job)?.[1];
}
