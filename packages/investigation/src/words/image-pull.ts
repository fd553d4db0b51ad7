import { clipStart, compose, type Text, text, verbatim } from './text.ts';

interface Facts {
  who: Text;
  image: string;
  registry: string;
  /** The runtime's own words. */
  message: string;
  /** A pull secret that the pod names, and that does not exist. */
  lostSecret: string | undefined;
}

const WORDS = {
  'image-not-found': ({ image, message }: Facts) => ({
    why: /policy of Never/.test(message)
      ? text('it is not on the node, and imagePullPolicy is Never', '节点上没有该镜像，且 imagePullPolicy 为 Never')
      : text('that image or tag was not found', '找不到该镜像或标签'),
    advice: text(`Push ${image}, or correct its name or tag`, `推送 ${image}，或更正镜像名称或标签`),
  }),
  'image-invalid': ({ image }: Facts) => ({
    why: text('that is not a valid image name', '镜像名称格式无效'),
    advice: text(`Correct the image name ${image}`, `更正镜像名称 ${image}`),
  }),
  'image-unauthorized': ({ registry, lostSecret }: Facts) => ({
    why: text(
      `${registry} refuses it as unauthorized${lostSecret ? `, and the pull secret ${lostSecret} does not exist` : ''}`,
      `${registry} 拒绝了未授权的访问${lostSecret ? `，且拉取凭据 ${lostSecret} 不存在` : ''}`,
    ),
    advice: text(
      `Check the repository's name, and give the pod an imagePullSecret that ${registry} accepts`,
      `检查仓库名称，并为 Pod 配置 ${registry} 认可的 imagePullSecret`,
    ),
  }),
  'image-rate-limited': ({ registry }: Facts) => ({
    why: text(`${registry} is limiting the rate of pulls`, `${registry} 限制了拉取频率`),
    advice: text(`Pull from ${registry} with credentials, or through a mirror`, `使用凭据或镜像源从 ${registry} 拉取`),
  }),
  'registry-unreachable': ({ registry, message }: Facts) => ({
    why: text(
      `the registry ${registry} is unreachable (${clipStart(message, 70)})`,
      `无法访问镜像仓库 ${registry}（${clipStart(message, 70)}）`,
    ),
    advice: text(
      `Check that the nodes can resolve, reach and trust ${registry}`,
      `检查节点能否解析、连接并信任 ${registry}`,
    ),
  }),
  'image-pull-failed': ({ image, message }: Facts) => ({
    why: verbatim(clipStart(message, 120)),
    advice: text(`Pull ${image} on the node to see why it fails`, `在节点上手动拉取 ${image} 以查看失败原因`),
  }),
} satisfies Record<string, (facts: Facts) => { why: Text; advice: Text }>;

export type PullCause = keyof typeof WORDS;

export const RULED_OUT = text('An image that cannot be pulled', '镜像无法拉取');

export function rootCause(cause: PullCause, facts: Facts): Text {
  const { why } = WORDS[cause](facts);
  return compose(
    (t) => `${t(facts.who)} cannot pull ${facts.image}: ${t(why)}.`,
    (t) => `${t(facts.who)}无法拉取 ${facts.image}：${t(why)}。`,
  );
}

export const advice = (cause: PullCause, facts: Facts): Text => WORDS[cause](facts).advice;
