import type { ConfigMapOrSecretRef, Pod } from '@dod/cluster';
import { composeText, type Text, text, untranslatedText } from '@dod/runtime';
import type { StuckInitContainer } from '../checks/stuck-init-container.ts';
import { formatContainerName, formatDuration, truncateEnd, truncateError, truncateStart } from './format.ts';

export const MISSING_CONFIG_FAULT_LABEL = text(
  'A missing ConfigMap, Secret or key',
  '缺少 ConfigMap、Secret 或其中的键',
);

export const formatPodName = (name: string): Text => text(`Pod ${name}`, `Pod ${name} `);

function describeAbsence({ kind, name, key }: ConfigMapOrSecretRef, keys: string[] | undefined): Text {
  const held = keys?.length ? truncateEnd(keys.join(', '), 120) : '';
  return key
    ? text(
        `${kind} ${name} has no key ${key}${held && ` (it has ${held})`}`,
        `${kind} ${name} 中没有键 ${key}${held && `（现有的键：${held}）`}`,
      )
    : text(`${kind} ${name} does not exist`, `${kind} ${name} 不存在`);
}

export function configMissingMessage(
  who: Text,
  missing: ConfigMapOrSecretRef,
  keys: string[] | undefined,
  variable: string | undefined,
): Text {
  const why = describeAbsence(missing, keys);
  return composeText(
    (t) => `${t(who)} cannot start because ${t(why)}${variable ? `; the variable ${variable} refers to it` : ''}.`,
    (t) => `${t(who)}无法启动，因为 ${t(why)}${variable ? `；环境变量 ${variable} 引用了它` : ''}。`,
  );
}

export const configUnreadableMessage = (who: Text, { kind, name, key }: ConfigMapOrSecretRef): Text =>
  composeText(
    (t) =>
      `${t(who)} cannot start because it cannot get ${key ? `the key ${key}` : 'what it needs'} from ${kind} ${name}.`,
    (t) => `${t(who)}无法启动，因为无法从 ${kind} ${name} 获取${key ? `键 ${key}` : '所需内容'}。`,
  );

export const adviseCreateConfig = ({ kind, name, key }: ConfigMapOrSecretRef, namespace: string): Text =>
  text(
    `${key ? `Add the key ${key} to` : 'Create'} ${kind} ${namespace}/${name}, or correct the reference to it. The pod then starts by itself`,
    `${key ? `在 ${kind} ${namespace}/${name} 中添加键 ${key}` : `创建 ${kind} ${namespace}/${name}`}，或更正对它的引用。之后 Pod 会自行启动`,
  );

export const emptySubPathMessage = (
  who: Text,
  missing: ConfigMapOrSecretRef,
  keys: string[] | undefined,
  path: string,
): Text =>
  composeText(
    (t) =>
      `${t(who)} fails because ${t(describeAbsence(missing, keys))}, so its subPath mounts an empty directory at ${path}.`,
    (t) => `${t(who)}运行失败，因为 ${t(describeAbsence(missing, keys))}，其 subPath 在 ${path} 挂载的是空目录。`,
  );

export const adviseCorrectSubPath = ({ kind, name, key }: ConfigMapOrSecretRef): Text =>
  text(
    `Correct the subPath, or add the key ${key} to ${kind} ${name} and replace the pods`,
    `更正 subPath，或在 ${kind} ${name} 中添加键 ${key} 后重建 Pod`,
  );

export function postStartFailsMessage(who: Text, hook: string | undefined, message: string | undefined): Text {
  const command = truncateEnd(hook ?? '', 120);
  const detail = truncateStart(/exited with \d+.*/s.exec(message ?? '')?.[0] ?? '', 100);
  return composeText(
    (t) =>
      `${t(who)} is killed because its postStart hook${command && ` (${command})`} fails${detail && `: ${detail}`}.`,
    (t) => `${t(who)}因 postStart 钩子${command && `（${command}）`}执行失败而被终止${detail && `：${detail}`}。`,
  );
}

export const postStartHangsMessage = (who: Text, hook: string): Text =>
  composeText(
    (t) => `${t(who)} never finishes starting, because its postStart hook (${truncateEnd(hook, 120)}) does not return.`,
    (t) => `${t(who)}始终无法完成启动，因为其 postStart 钩子（${truncateEnd(hook, 120)}）一直未返回。`,
  );

export const FIX_POST_START_ADVICE = text(
  'Make the postStart hook succeed promptly, or move its work to an init container',
  '让 postStart 钩子尽快成功返回，或将其工作移到初始化容器中',
);

interface PullFacts {
  who: Text;
  image: string;
  registry: string;
  /** The runtime's error message. */
  message: string;
  /** A pull secret that the pod names, and that does not exist. */
  lostSecret: string | undefined;
}

const PULL_MESSAGES = {
  'image-not-found': ({ image, message }: PullFacts) => ({
    why: /policy of Never/.test(message)
      ? text('it is not on the node, and imagePullPolicy is Never', '节点上没有该镜像，且 imagePullPolicy 为 Never')
      : text('that image or tag was not found', '找不到该镜像或标签'),
    advice: text(`Push ${image}, or correct its name or tag`, `推送 ${image}，或更正镜像名称或标签`),
  }),
  'image-invalid': ({ image }: PullFacts) => ({
    why: text('that is not a valid image name', '镜像名称格式无效'),
    advice: text(`Correct the image name ${image}`, `更正镜像名称 ${image}`),
  }),
  'image-unauthorized': ({ registry, lostSecret }: PullFacts) => ({
    why: text(
      `${registry} refuses it as unauthorized${lostSecret ? `, and the pull secret ${lostSecret} does not exist` : ''}`,
      `${registry} 拒绝了未授权的访问${lostSecret ? `，且拉取凭据 ${lostSecret} 不存在` : ''}`,
    ),
    advice: text(
      `Check the repository's name, and give the pod an imagePullSecret that ${registry} accepts`,
      `检查仓库名称，并为 Pod 配置 ${registry} 认可的 imagePullSecret`,
    ),
  }),
  'image-rate-limited': ({ registry }: PullFacts) => ({
    why: text(`${registry} is limiting the rate of pulls`, `${registry} 限制了拉取频率`),
    advice: text(`Pull from ${registry} with credentials, or through a mirror`, `使用凭据或镜像源从 ${registry} 拉取`),
  }),
  'registry-unreachable': ({ registry, message }: PullFacts) => ({
    why: text(
      `the registry ${registry} is unreachable (${truncateStart(message, 70)})`,
      `无法访问镜像仓库 ${registry}（${truncateStart(message, 70)}）`,
    ),
    advice: text(
      `Check that the nodes can resolve, reach and trust ${registry}`,
      `检查节点能否解析、连接并信任 ${registry}`,
    ),
  }),
  'image-pull-failed': ({ image, message }: PullFacts) => ({
    why: untranslatedText(truncateStart(message, 120)),
    advice: text(`Pull ${image} on the node to see why it fails`, `在节点上手动拉取 ${image} 以查看失败原因`),
  }),
} satisfies Record<string, (facts: PullFacts) => { why: Text; advice: Text }>;

export type ImagePullCause = keyof typeof PULL_MESSAGES;

export const IMAGE_PULL_FAULT_LABEL = text('An image that cannot be pulled', '镜像无法拉取');

export function cannotPullImageMessage(cause: ImagePullCause, facts: PullFacts): Text {
  const { why } = PULL_MESSAGES[cause](facts);
  return composeText(
    (t) => `${t(facts.who)} cannot pull ${facts.image}: ${t(why)}.`,
    (t) => `${t(facts.who)}无法拉取 ${facts.image}：${t(why)}。`,
  );
}

export const adviseFixImagePull = (cause: ImagePullCause, facts: PullFacts): Text => PULL_MESSAGES[cause](facts).advice;

const MAX_ACTIVITY_LENGTH = 140;

function describeInitActivity({ line, command }: StuckInitContainer): Text {
  const reported = truncateError(line?.message ?? command ?? '', MAX_ACTIVITY_LENGTH);
  if (line) return text(`; its last log line is "${reported}"`, `，最后一行日志是“${reported}”`);
  return reported ? text(`; it runs "${reported}"`, `，其命令是“${reported}”`) : text('', '');
}

export function initUnfinishedMessage(wait: StuckInitContainer): Text {
  const who = formatContainerName(wait.container, 'init');
  return composeText(
    (t) =>
      `${t(who)} has not finished after ${t(formatDuration(wait.ms))}, so the pod cannot start${t(describeInitActivity(wait))}.`,
    (t) => `${t(who)}运行 ${t(formatDuration(wait.ms))}后仍未结束，Pod 因此无法启动${t(describeInitActivity(wait))}。`,
  );
}

export const initWaitsForDependencyMessage = (name: string): Text =>
  text(`Init container ${name} keeps waiting for it.`, `初始化容器 ${name} 一直在等待它。`);

export const UNBLOCK_INIT_CONTAINER_ADVICE = text(
  'Supply what the init container waits for, or correct its command',
  '提供初始化容器所等待的条件，或修正其命令',
);

export function sandboxFailedMessage({ node }: Pod, message: string): Text {
  const why = truncateStart(
    unwrapRuntimeError(message)
      .replace(/^.*?desc = /, '')
      .replace(/ "[0-9a-f]{64}"/g, ''),
    220,
  );
  return text(
    `The pod's sandbox cannot be created${node ? ` on node ${node}` : ''}: ${why}.`,
    `无法${node ? `在节点 ${node} 上` : ''}创建 Pod 沙箱：${why}。`,
  );
}

export const CORRECT_RUNTIME_SETTINGS_ADVICE = text(
  "Correct the pod's runtime class or security context, or set the node up for it",
  '更正 Pod 的 RuntimeClass 或安全上下文，或在节点上提供相应支持',
);
export const CHECK_NODE_RUNTIME_ADVICE = text(
  "Check the node's network plugin, its free pod addresses and its container runtime",
  '检查节点的网络插件、可用的 Pod 地址和容器运行时',
);

export const START_FAILED_FAULT_LABEL = text('A command that cannot be started', '启动命令无法执行');

/** Removes the layers of context that the runtime wraps around its error. */
export const unwrapRuntimeError = (message: string): string =>
  message
    .replace(/^.*(?:unable to start container process|error during container init): /s, '')
    .replace(/: unknown$/, '');

export const containerCannotStartMessage = (who: Text, reason: string): Text =>
  composeText(
    (t) => `${t(who)} cannot be started: ${truncateError(reason, 240)}.`,
    (t) => `${t(who)}无法启动：${truncateError(reason, 240)}。`,
  );

export const CHECK_CONTAINER_COMMAND_ADVICE = text(
  "Check the container's command, user and mounts against what its image holds",
  '对照镜像内容，检查容器的启动命令、运行用户和挂载',
);
