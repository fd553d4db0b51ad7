import { createKubeApiClient, createKubectlGatewayClient, isClusterConfigured } from '@dod/cluster';
import type { Config, PeerAgentConfig } from '@dod/config';
import { timeoutSignal } from '@dod/runtime';
import * as z from 'zod';
import { noClusterMessage } from '../../env-variables.ts';
import { translate } from '../../language.ts';
import {
  createWarningCheckResult,
  DOCTOR_CHECK_TIMEOUT_MS,
  type DoctorCheckResult,
  runDoctorCheck,
} from './run-check.ts';

function checkGateway(name: string, address: { url: string; token: string }): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    translate(`cluster ${name}`, `集群 ${name}`),
    translate(
      'Check the url and token of its gateway, and that the gateway may list pods.',
      '请检查其网关的 url 和 token，并确认网关有权列出 Pod。',
    ),
    async () => {
      // Its /health answers even when kubectl cannot reach the cluster.
      await createKubectlGatewayClient(
        address,
        timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS),
      )({ verb: 'get', kind: 'Pod', namespace: 'default' });
      return translate(
        'connected through a kubectl gateway, and may list pods in default; it is diagnosed, and never changed',
        '已通过 kubectl 网关连接，可列出 default 中的 Pod；只诊断，不做变更',
      );
    },
  );
}

function checkPeer(name: string, { url, token }: PeerAgentConfig): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    translate(`cluster ${name}`, `集群 ${name}`),
    translate(
      'Check the url and token of its peer, and that both call the cluster by one name.',
      '请检查其对端的 url 和 token，并确认双方使用同一个集群名称。',
    ),
    async () => {
      const { callPeer } = await import('@dod/diagnose/peers');
      await callPeer(
        { url, token, timeout: DOCTOR_CHECK_TIMEOUT_MS },
        `/clusters/${encodeURIComponent(name)}`,
        z.object({}),
      );
      return translate(
        'its own dod-agent answers; it is diagnosed there, and never changed from here',
        '它自己的 dod-agent 有响应；诊断在那边进行，这里不做变更',
      );
    },
  );
}

function checkContext(name: string, address: Parameters<typeof createKubeApiClient>[0]): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    translate(`cluster ${name}`, `集群 ${name}`).trim(),
    translate('Check KUBECONFIG, and that its user may list pods.', '请检查 KUBECONFIG，并确认其用户有权列出 Pod。'),
    async () => {
      const api = createKubeApiClient(address);
      const namespace = await api.defaultNamespace();
      // Anyone may ask for the version, so it would prove nothing about the credentials.
      await api.get(`/api/v1/namespaces/${namespace}/pods`, {
        query: { limit: 1 },
        signal: timeoutSignal(DOCTOR_CHECK_TIMEOUT_MS),
      });
      return translate(`connected, and may list pods in ${namespace}`, `已连接，可列出 ${namespace} 中的 Pod`);
    },
  );
}

export async function checkClusters(
  { clusters }: Config,
  kubeconfig: string | undefined,
): Promise<DoctorCheckResult[]> {
  if (clusters.length === 0 && !isClusterConfigured(kubeconfig))
    return [createWarningCheckResult('cluster', noClusterMessage())];
  const hasUnlisted = clusters.every(({ peer }) => peer) && isClusterConfigured(kubeconfig);
  const targets: Partial<Config['clusters'][number]>[] = hasUnlisted ? [{}, ...clusters] : clusters;
  return Promise.all(
    targets.map(({ name = '', context, gateway, peer }) => {
      if (peer) return checkPeer(name, peer);
      return gateway ? checkGateway(name, gateway) : checkContext(name, { kubeconfig, context });
    }),
  );
}
