import { execFile } from 'node:child_process';
import { json } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

export type Kubectl = (args: string[]) => Promise<{ code: number; stdout: string; stderr: string }>;

const LONGEST_OUTPUT = 10_000;
const PER_SECOND = 10;
const BURST = 20;
const VERBS = ['get', 'describe', 'logs', 'top', 'apply', 'create', 'patch', 'rollout', 'scale'];

export const realKubectl =
  (kubeconfig: string, cache: string): Kubectl =>
  (args) =>
    new Promise((resolve) =>
      execFile(
        'kubectl',
        ['--kubeconfig', kubeconfig, '--cache-dir', cache, ...args],
        { maxBuffer: 2 ** 26 },
        (error, stdout, stderr) => resolve({ code: error ? Number(error.code) || -1 : 0, stdout, stderr }),
      ),
    );

function argumentsOf({ verb, resource, name, namespace, output, options = {} }: any): string[] {
  const flags = {
    '-n': namespace,
    '-o': output,
    '-l': options.labelSelector,
    '--field-selector': options.fieldSelector,
    '-c': options.container,
    '--since': options.since,
    '--tail': options.tailLines,
    '--limit': options.limit,
  };
  return [
    verb,
    verb !== 'logs' && resource,
    name,
    ...Object.entries(flags).flatMap(([flag, value]) => (value ? [flag, String(value)] : [])),
    options.allNamespaces && '--all-namespaces',
    options.previous && '-p',
  ].filter(Boolean);
}

const withoutStatus = (text: string) =>
  JSON.stringify(
    JSON.parse(text),
    (key, value) => (key === 'status' || key === 'creationTimestamp' ? undefined : value),
    2,
  );

/**
 * A kubectl gateway as it ships: output is cut, JSON loses its status, failures are HTTP 200, and the rate is
 * limited.
 */
export async function startKubectlGateway(kubectl: Kubectl) {
  const token = 'gateway-token';
  /** kubectl's arguments for each request that was let through. */
  const commands: string[][] = [];
  const bucket = { tokens: BURST, at: Date.now(), refused: 0 };

  async function execute(authorization: string | undefined, request: any): Promise<[number, object]> {
    if (authorization !== `Bearer ${token}`) return [401, { error: 'invalid token' }];
    bucket.tokens = Math.min(BURST, bucket.tokens + ((Date.now() - bucket.at) / 1000) * PER_SECOND);
    bucket.at = Date.now();
    if (bucket.tokens < 1) {
      bucket.refused++;
      return [429, { error: 'rate limit exceeded' }];
    }
    bucket.tokens--;
    if (request.mode !== 'structured') return [400, { status: 'failed', blocked_reason: 'mode must be structured' }];
    if (!VERBS.includes(request.verb))
      return [200, { status: 'blocked', exit_code: -1, blocked_reason: 'verb is not allowed' }];

    const args = argumentsOf(request);
    commands.push(args);
    const { code, stdout: whole, stderr } = await kubectl(args);
    const truncated = Buffer.byteLength(whole) > LONGEST_OUTPUT;
    const cut = `${Buffer.from(whole).toString('utf8', 0, LONGEST_OUTPUT)}\n... [output truncated]`;
    const stdout = truncated ? cut : request.output === 'json' && whole ? withoutStatus(whole) : whole;
    return [
      200,
      { status: code === 0 ? 'success' : 'failed', exit_code: code, stdout, stderr, truncated, blocked_reason: '' },
    ];
  }

  const server = await testHttpServer((request, response) => {
    json(request)
      .then((body) => execute(request.headers.authorization, body))
      .then(([status, body]) =>
        response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      )
      .catch(() => response.destroy());
  });
  return {
    /** For `gateway` in an entry of `clusters`. */
    address: { url: server.url, token },
    commands,
    /** How many requests got a 429. */
    refused: () => bucket.refused,
    /** Uses up the rate limit, as other clients of the gateway might. */
    exhaust: () => void Object.assign(bucket, { tokens: 0, at: Date.now() }),
    stop: server.stop,
  };
}
