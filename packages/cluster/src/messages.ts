// Why a kubeconfig, a gateway or a recording cannot be used.
import { type Text, text } from '@dod/runtime';

export const NO_CLUSTER_CONFIGURED_MESSAGE = text(
  'No cluster is configured: set KUBECONFIG, or run in a pod with a service account',
  '未配置集群：请设置 KUBECONFIG，或在带有 ServiceAccount 的 Pod 中运行',
);

export const kubeconfigMissingMessage = (path: string): Text =>
  text(`The kubeconfig ${path} does not exist`, `kubeconfig ${path} 不存在`);

export const kubeconfigUnreadableMessage = (path: string, why: string): Text =>
  text(`The kubeconfig ${path} cannot be read: ${why}`, `无法读取 kubeconfig ${path}：${why}`);

export const kubeContextUnusableMessage = (name: string, known: string): Text =>
  text(
    `The kubeconfig has ${name ? `no usable context "${name}"` : 'no current context'}. Its contexts: ${known || 'none'}`,
    `kubeconfig 中没有${name ? `可用的上下文“${name}”` : '当前上下文'}。已有的上下文：${known || '无'}`,
  );

export const credentialsUnusableMessage = (why: string): Text =>
  text(`The kubeconfig's credentials cannot be used: ${why}`, `无法使用 kubeconfig 中的凭据：${why}`);

export const INVALID_OBJECT_NAME_MESSAGE = text(
  'That is not the name of a Kubernetes object',
  '这不是合法的 Kubernetes 对象名称',
);

export const GATEWAY_TOKEN_REJECTED_MESSAGE = text(
  'The kubectl gateway does not accept the token',
  'kubectl 网关不接受该令牌',
);

export const gatewayRefusedMessage = (why: string): Text =>
  text(`The kubectl gateway refused: ${why}`, `kubectl 网关拒绝了请求：${why}`);

export const recordingNotSavedMessage = (path: string, why: string): Text =>
  text(`The recording cannot be saved as ${path}: ${why}`, `无法将录制文件保存为 ${path}：${why}`);

export const recordingTooLargeMessage = (path: string, megabytes: number): Text =>
  text(
    `The recording ${path} is larger than ${megabytes} MB. Record one namespace at a time.`,
    `录制文件 ${path} 超过 ${megabytes} MB。请每次只录制一个命名空间。`,
  );

export const recordingUnreadableMessage = (path: string, why: string): Text =>
  text(`The recording ${path} cannot be read: ${why}`, `无法读取录制文件 ${path}：${why}`);

const EXAMPLE = '{"kubectl": {"get pods -n shop": "NAME ..."}}';

export const recordingNotJsonMessage = (path: string, position: string | undefined): Text =>
  text(
    `The recording ${path} is not JSON in UTF-8${position ? ` at position ${position}` : ''}. A recording looks like ${EXAMPLE}.`,
    `录制文件 ${path} 不是 UTF-8 编码的 JSON${position ? `（位置 ${position}）` : ''}。录制文件形如 ${EXAMPLE}。`,
  );

export const recordingInvalidMessage = (path: string, key: string, why: string): Text =>
  text(
    `The recording ${path} is wrong at ${JSON.stringify(key || 'the top')}: ${why}. A recording looks like ${EXAMPLE}.`,
    `录制文件 ${path} 在 ${JSON.stringify(key || '顶层')} 处有误：${why}。录制文件形如 ${EXAMPLE}。`,
  );

export const kubernetesUnreachableMessage = (origin: string, why: Text): Text =>
  text(
    `The Kubernetes API at ${origin} is unreachable: ${why.en}`,
    `无法连接 Kubernetes API（${origin}）：${why['zh-CN']}`,
  );

export const gatewayUnreachableMessage = (host: string, why: Text): Text =>
  text(`The kubectl gateway at ${host} is unreachable: ${why.en}`, `无法连接 kubectl 网关（${host}）：${why['zh-CN']}`);
