import { createKubeApiClient, createKubectlGatewayClient, isClusterConfigured } from '@dod/cluster';
import type { Config, PeerAgentConfig } from '@dod/config';
import { timeoutSignal } from '@dod/runtime';
import * as z from 'zod';
import { NO_CLUSTER_WARNING } from '../../env-variables.ts';
import {
  createWarningCheckResult,
  DOCTOR_CHECK_TIMEOUT_MS,
  type DoctorCheckResult,
  runDoctorCheck,
} from './run-check.ts';

function checkGateway(name: string, address: { url: string; token: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    `cluster ${name}`,
    'Check the url and token of its gateway, and that the gateway may list pods.',
    async () => {
      // Its /health answers even when kubectl cannot reach the cluster.
      await createKubectlGatewayClient(
        address,
        timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS),
      )({ verb: 'get', kind: 'Pod', namespace: 'default' });
      return 'connected through a kubectl gateway, and may list pods in default; it is diagnosed, and never changed';
    },
  );
}

function checkPeer(name: string, { url, token }: PeerAgentConfig): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    `cluster ${name}`,
    'Check the url and token of its peer, and that both call the cluster by one name.',
    async () => {
      const { callPeer } = await import('@dod/diagnose/peers');
      await callPeer(
        { url, token, timeout: DOCTOR_CHECK_TIMEOUT_MS },
        `/clusters/${encodeURIComponent(name)}`,
        z.object({}),
      );
      return 'its own dod-agent answers; it is diagnosed there, and never changed from here';
    },
  );
}

function checkContext(name: string, address: Parameters<typeof createKubeApiClient>[0]): Promise<DoctorCheckResult> {
  return runDoctorCheck(`cluster ${name}`.trim(), 'Check KUBECONFIG, and that its user may list pods.', async () => {
    const api = createKubeApiClient(address);
    const namespace = await api.defaultNamespace();
    // Anyone may ask for the version, so it would prove nothing about the credentials.
    await api.get(`/api/v1/namespaces/${namespace}/pods`, {
      query: { limit: 1 },
      signal: timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS),
    });
    return `connected, and may list pods in ${namespace}`;
  });
}

export async function checkClusters(
  { clusters }: Config,
  kubeconfig: string | undefined,
): Promise<DoctorCheckResult[]> {
  if (clusters.length === 0 && !isClusterConfigured(kubeconfig))
    return [createWarningCheckResult('cluster', NO_CLUSTER_WARNING)];
  const hasUnlisted = clusters.every(({ peer }) => peer) && isClusterConfigured(kubeconfig);
  const targets: Partial<Config['clusters'][number]>[] = hasUnlisted ? [{}, ...clusters] : clusters;
  return Promise.all(
    targets.map(({ name = '', context, gateway, peer }) => {
      if (peer) return checkPeer(name, peer);
      return gateway ? checkGateway(name, gateway) : checkContext(name, { kubeconfig, context });
    }),
  );
}
