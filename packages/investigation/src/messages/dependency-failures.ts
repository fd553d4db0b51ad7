import type { ObjectRef } from '@dod/cluster';
import { composeText, joinSentences, type Text, text, untranslatedText } from '@dod/runtime';
import type { Advice, ConfigSetting } from '../types/index.ts';
import { formatKubectlRef, formatNamesWithMoreCount, truncateError } from './format.ts';

interface ConfiguredAddress {
  host: string;
  port?: number | undefined;
  isImplied?: boolean;
  setting?: ConfigSetting;
}

const MAX_LINE_LENGTH = 170;
const CLIENTS_NAMED = 3;

/** Where something is set, as the subject of a sentence. */
function describeSetting(setting: ConfigSetting | undefined): Text {
  if (!setting) return text('Its configuration', '其配置');
  const { origin, name, configMap } = setting;
  if (configMap) return text(`${name} in ConfigMap ${configMap}`, `ConfigMap ${configMap} 中的 ${name}`);
  return origin === 'command'
    ? text(`The command of container ${name}`, `容器 ${name} 的命令`)
    : untranslatedText(name);
}

function pointsAt({ host, port, isImplied, setting }: ConfiguredAddress, en: string, zh: string): Text {
  const address = port && !isImplied ? `${host}:${port}` : host;
  return composeText(
    (t) => `${t(describeSetting(setting))} points at ${address}, ${en}`,
    (t) => `${t(describeSetting(setting))} 指向 ${address}，${zh}`,
  );
}

export const didYouMeanMessage = (intended: string | undefined): Text | false =>
  intended !== undefined && text(`The closest is ${intended}.`, `最接近的是 ${intended}。`);

export const noSuchServiceMessage = (address: ConfiguredAddress, intended: string | undefined): Text =>
  joinSentences(
    pointsAt(address, 'but no Service has that name.', '但不存在该名称的 Service。'),
    didYouMeanMessage(intended),
  );
export const addressUnreachableMessage = (address: ConfiguredAddress, line: string): Text =>
  pointsAt(
    address,
    `which cannot be reached: ${truncateError(line, MAX_LINE_LENGTH)}`,
    `该地址无法访问：${truncateError(line, MAX_LINE_LENGTH)}`,
  );
export const pointsAtOwnPodMessage = (address: ConfiguredAddress): Text =>
  pointsAt(
    address,
    'which is the pod itself, and its connections there are refused.',
    '这是 Pod 自身的地址，连接被拒绝。',
  );
export const pointsAtOtherServiceMessage = (address: ConfiguredAddress, intended: string): Text =>
  pointsAt(
    address,
    `which is not the Service ${intended} that it is named after.`,
    `而不是与其同名的 Service ${intended}。`,
  );
export const portNotExposedMessage = (
  setting: ConfigSetting | undefined,
  host: string,
  port: number,
  ports: number[],
): Text =>
  pointsAt(
    { host, port, ...(setting && { setting }) },
    `but Service ${host} serves port ${ports.join(', ')}.`,
    `但 Service ${host} 的端口是 ${ports.join('、')}。`,
  );
export const onlyClientFailingMessage = (database: string, line: string): Text =>
  text(
    `It alone cannot connect to the healthy database ${database}, though the name resolves, which points to a wrong port: ${truncateError(line, MAX_LINE_LENGTH)}`,
    `只有它无法连接运行正常的数据库 ${database}，而域名可以解析，表明端口有误：${truncateError(line, MAX_LINE_LENGTH)}`,
  );

export const credentialsRejectedMessage = (line: string, variable: string | undefined): Text => {
  const named = variable ? ` (${variable})` : '';
  return text(
    `Its credentials${named} are refused: ${truncateError(line, MAX_LINE_LENGTH)}.`,
    `其凭据${named}被拒绝：${truncateError(line, MAX_LINE_LENGTH)}。`,
  );
};
export const databaseRefusesLoginsMessage = (database: string, clients: string, line: string): Text =>
  text(
    `${database} refuses the logins of ${clients}: ${truncateError(line, MAX_LINE_LENGTH)}. Its own users or rules may have changed, or a Secret that they share.`,
    `${database} 拒绝了 ${clients} 的登录：${truncateError(line, MAX_LINE_LENGTH)}。可能是它的用户或规则变了，也可能是它们共用的 Secret 变了。`,
  );
export const adviseCompareCredentials = (database: string): Advice => ({
  action: text(
    `Compare the users and login rules of ${database} with the credentials that its clients read, and correct the side that changed`,
    `对比 ${database} 的用户、登录规则与客户端读取的凭据，并改正发生变化的一方`,
  ),
});
export const outlierCredentialMessage = (variable: string): Text =>
  text(
    `It fails with a credential written out in ${variable}, unlike its healthy siblings.`,
    `它在 ${variable} 中直接写入了凭据，与正常的同类服务不同，并因此出错。`,
  );
export const changedCredentialMessage = (variable: string): Text =>
  text(`It fails with a new credential in ${variable}.`, `它在 ${variable} 换用新凭据后出错。`);

export const secretReferenceRemovedMessage = (secret: string): Text =>
  text(
    `It fails without Secret ${secret}, which its pods no longer refer to.`,
    `它的 Pod 不再引用 Secret ${secret}，因此出错。`,
  );
export const workloadLacksSecretMessage = (host: string): Text =>
  text(
    `It is given no Secret, unlike its healthy siblings, and dies looking for ${host}, a database that none of its settings names.`,
    `与正常的同类服务不同，它没有引用任何 Secret，并因找不到其配置中未出现的数据库 ${host} 而退出。`,
  );

export const HOST_NETWORK_DNS_MESSAGE = text(
  "on hostNetwork, dnsPolicy ClusterFirst uses the node's resolver",
  '使用 hostNetwork 时，dnsPolicy ClusterFirst 会改用节点的 DNS',
);
export const dnsPolicyBypassMessage = (policy: string, nameservers: string[]): Text => {
  const servers = nameservers.length > 0 ? ` (nameserver ${nameservers.join(', ')})` : '';
  return text(
    `dnsPolicy ${policy}${servers} bypasses the cluster's DNS`,
    `dnsPolicy ${policy}${servers} 绕过了集群 DNS`,
  );
};
export const cannotResolveHostMessage = (
  host: string | undefined,
  how = text("the pod's DNS resolver fails it", '该 Pod 的 DNS 解析有误'),
): Text =>
  composeText(
    (t) => `It cannot resolve ${host ? `${host}, though that name exists` : 'any name'}: ${t(how)}.`,
    (t) => `它无法解析${host ? ` ${host}，而该域名是存在的` : '任何域名'}：${t(how)}。`,
  );
export const wrongHostAliasMessage = (host: string, ip: string, real: string): Text =>
  text(
    `hostAliases resolves ${host} to ${ip}, where the Service is at ${real}.`,
    `hostAliases 将 ${host} 解析到 ${ip}，而该 Service 的地址是 ${real}。`,
  );

export function databaseRejectsMessage(
  cause: string,
  name: string,
  setting: string | undefined,
  clients: ObjectRef[],
  line: string | undefined,
): Text {
  const by = setting ? ` (${setting})` : '';
  const who = formatNamesWithMoreCount(clients, CLIENTS_NAMED) || name;
  const reported = line && truncateError(line, MAX_LINE_LENGTH);
  return joinSentences(
    cause === 'database-read-only'
      ? text(`Database ${name} is read-only${by}, and refuses writes.`, `数据库 ${name} 处于只读状态${by}，拒绝写入。`)
      : text(`Database ${name} has reached its connection limit${by}.`, `数据库 ${name} 的连接数已达上限${by}。`),
    reported !== undefined && text(`Logged by ${who}: ${reported}.`, `${who} 的日志：${reported}。`),
  );
}

export const formatEditCommand = (owner: ObjectRef, setting?: ConfigSetting): string =>
  `edit ${formatKubectlRef(setting?.configMap ? { ...owner, kind: 'ConfigMap', name: setting.configMap } : owner)}`;

export const adviseCorrectAddress = (
  { host, setting }: ConfiguredAddress,
  client: ObjectRef,
  intended: string | undefined,
): Advice => ({
  action: intended
    ? text(`Replace ${host} with ${intended}`, `将 ${host} 改为 ${intended}`)
    : text(`Correct the address ${host}, or restore what it names`, `修正地址 ${host}，或恢复它所指向的服务`),
  kubectl: formatEditCommand(client, setting),
});
export const adviseCorrectClientPort = (
  setting: ConfigSetting | undefined,
  client: ObjectRef,
  ports: number[],
): Advice => ({
  action: text(
    `Have ${client.name} use port ${ports.join(' or ')}`,
    `让 ${client.name} 使用端口 ${ports.join(' 或 ')}`,
  ),
  kubectl: formatEditCommand(client, setting),
});
export const adviseCorrectCredentials = (variable: string | undefined, client: ObjectRef): Advice => ({
  action: text(
    `Give ${variable ?? client.name} the credentials that the server expects, from a Secret, and restart the pods`,
    `通过 Secret 为 ${variable ?? client.name} 提供服务端认可的凭据，并重启 Pod`,
  ),
  kubectl: formatEditCommand(client),
});
export const adviseReferenceSecret = (secret: string | undefined, client: ObjectRef): Advice => ({
  action: text(
    `Refer to ${secret ? `Secret ${secret}` : "the database's Secret"} in the container's env or envFrom`,
    `在容器的 env 或 envFrom 中引用${secret ? ` Secret ${secret}` : '数据库的 Secret'}`,
  ),
  kubectl: formatEditCommand(client),
});
export const adviseCorrectDnsSettings = (client: ObjectRef): Advice => ({
  action: text(
    "Restore the cluster's DNS in the pod's dnsPolicy, dnsConfig and hostAliases. If those are sound, check the DNS pods",
    '在 Pod 的 dnsPolicy、dnsConfig 和 hostAliases 中恢复使用集群 DNS；若这些设置无误，请检查 DNS Pod',
  ),
  kubectl: formatEditCommand(client),
});
export const adviseUnblockDatabase = (cause: string, database: ObjectRef): Advice => ({
  action:
    cause === 'database-read-only'
      ? text(
          'Confirm that this instance is the primary and has disk space, then turn read-only mode off',
          '确认该实例是主库且磁盘空间充足，再关闭只读模式',
        )
      : text(
          'Find the client that holds the connections, then shrink its pool or raise the limit',
          '找出占用连接的客户端，再缩小其连接池或提高上限',
        ),
  kubectl: `describe ${formatKubectlRef(database)}`,
});
