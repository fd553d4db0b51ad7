// Debian builds Prometheus without Kubernetes discovery, so this lists the pods to scrape for it.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';

const { env } = process;

async function listTargets(): Promise<object[]> {
  const token = await readFile('/var/run/secrets/kubernetes.io/serviceaccount/token', 'utf8');
  const response = await fetch(`https://${env.KUBERNETES_SERVICE_HOST}/api/v1/namespaces/${env.NAMESPACE}/pods`, {
    headers: { authorization: `Bearer ${token}` },
  });
  const { items }: any = await response.json();
  return items.flatMap(({ metadata: { name, namespace, labels, annotations }, status }: any) => {
    const port = annotations?.['prometheus.io/port'];
    if (!port || status.phase !== 'Running') return [];
    return {
      targets: [`${status.podIP}:${port}`],
      labels: { namespace, pod: name, service: labels.app, job: labels.app },
    };
  });
}

export function startDiscovery(): void {
  createServer((_request, response) => {
    listTargets().then(
      (targets) => response.setHeader('content-type', 'application/json').end(JSON.stringify(targets)),
      (error) => response.writeHead(502).end(error.message),
    );
  }).listen(8081, '127.0.0.1');
}
