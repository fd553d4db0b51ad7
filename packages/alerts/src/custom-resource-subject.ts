// The custom resource that an operator's alert is about. Alert names are not standard, so labels decide where they can.

type GetLabel = (name: string) => string;

/** Labels that only one operator's metrics have. Each of those names the object in `name`. */
const TELLING_LABELS: [kind: string, labels: string[]][] = [
  ['Certificate', ['issuer_name', 'issuer_kind']],
  ['Application', ['dest_namespace', 'health_status', 'sync_status']],
];

/** Matched against the metric's name, the alert's name and the scrape job, in that order. */
const TELLING_WORDS: [kind: string, words: RegExp][] = [
  ['Certificate', /cert.?manager|certificate/i],
  ['ClusterSecretStore', /cluster.?secret.?store/i],
  ['SecretStore', /secret.?store/i],
  ['ExternalSecret', /external.?secret/i],
  ['Application', /argo.?(?:cd|app)/i],
  ['Rollout', /(?<!kube.{0,20})rollout/i],
  ['HelmRelease', /helm.?release/i],
  ['Kustomization', /kustomization/i],
  ['KafkaTopic', /kafka.?topic/i],
  ['KafkaUser', /kafka.?user/i],
  ['KafkaConnector', /kafka.?connector/i],
  ['KafkaConnect', /kafka.?connect/i],
  ['Kafka', /strimzi|^kafka(?:cluster)?notready/i],
];

const KIND_NAME = /^[A-Z][A-Za-z\d]{1,62}$/;

export function findCustomResourceSubject(label: GetLabel): { kind: string; name: string } | undefined {
  const scaledObject = label('scaledObject') || label('scaledobject');
  if (scaledObject) return { kind: 'ScaledObject', name: scaledObject };
  if (label('rollout')) return { kind: 'Rollout', name: label('rollout') };

  const name = label('name');
  // cAdvisor's `name` is a container's id.
  if (!name || label('image')) return undefined;
  const kind =
    [label('customresource_kind'), label('kind')].find((one) => KIND_NAME.test(one)) ??
    TELLING_LABELS.find(([, labels]) => labels.some(label))?.[0] ??
    ['__name__', 'alertname', 'job']
      .map((key) => TELLING_WORDS.find(([, words]) => words.test(label(key)))?.[0])
      .find(Boolean);
  return kind ? { kind, name } : undefined;
}
