import { type Text, text } from '@dod/runtime';

/** Why the console turns a request down. */
export const refusalMessages = {
  roleTooLow: (needed: string, name: string, role: string) =>
    text(
      `This needs the ${needed} role, and ${name} has the ${role} role.`,
      `此操作需要 ${needed} 角色，而 ${name} 的角色是 ${role}。`,
    ),
  noRoute: (request: string, root: string) =>
    text(`There is no ${request}. See ${root}/openapi.json.`, `不存在 ${request}。请查看 ${root}/openapi.json。`),
  ingestTokenOnly: text('The ingest token can only post alerts.', '接入令牌只能用于发送告警。'),
  unknownToken: text('The token is not known.', '无法识别该令牌。'),
  revokedToken: text('The token was revoked.', '该令牌已被吊销。'),
  expiredToken: (at: string) => text(`The token expired at ${at}.`, `该令牌已于 ${at} 过期。`),
  tokenNeeded: text(
    'A token is needed. Send it as "Authorization: Bearer TOKEN".',
    '需要令牌。请以 "Authorization: Bearer TOKEN" 发送。',
  ),
  noToken: text('There is no token with that id. Ids begin with "tok-".', '没有该编号的令牌。编号以 "tok-" 开头。'),
  demoLinkOutdated: text(
    'This link is not for the demo that is running now. Open the link that it printed when it started.',
    '此链接不属于当前运行的演示。请打开它启动时打印的链接。',
  ),
  tokenRoleTooHigh: (name: string, role: string) =>
    text(
      `The configuration gives ${name} the ${role} role. A token cannot exceed it.`,
      `配置中 ${name} 的角色是 ${role}，令牌不能高于该角色。`,
    ),
  sessionEnded: text('The session has ended. Sign in again.', '会话已结束，请重新登录。'),
  roleRemoved: (email: string) => text(`${email} no longer has a role here.`, `${email} 已不再拥有任何角色。`),
  noRole: (email: string) =>
    text(
      `${email} has no role here. Ask an admin to add you to users or oidc.groups.`,
      `${email} 没有任何角色。请让管理员将你加入 users 或 oidc.groups。`,
    ),
  noEmail: text(
    'The provider gave no email address. Check oidc.scopes.',
    '身份提供方没有返回邮箱地址。请检查 oidc.scopes。',
  ),
  unverifiedEmail: (email: string) => text(`The provider has not verified ${email}.`, `身份提供方尚未验证 ${email}。`),
  csrfTokenNeeded: text(
    'A write under a session needs the header x-csrf-token, from /api/v1/me.',
    '会话中的写操作需要请求头 x-csrf-token，其值来自 /api/v1/me。',
  ),
  crossSiteSignIn: text("Sign in from the dashboard's own page.", '请从控制台自己的页面登录。'),
  signOnExpired: (url: string) =>
    text(
      `It took too long, or did not begin in this browser at ${url}. Try again.`,
      `登录已超时，或不是在此浏览器中从 ${url} 发起的。请重试。`,
    ),
  signOnDenied: text(
    'It was cancelled, or the identity provider did not let you in. Try again, or ask an admin for access.',
    '登录已取消，或身份提供方拒绝了你的访问。请重试，或向管理员申请权限。',
  ),
  signOnScopeRefused: text(
    'The identity provider refused one of oidc.scopes. A stock Keycloak has no scope named groups. Use a token until an admin has removed it.',
    '身份提供方拒绝了 oidc.scopes 中的某一项。默认的 Keycloak 没有名为 groups 的 scope。在管理员将其移除之前，请使用令牌登录。',
  ),
  signOnFailed: text(
    "The identity provider could not be reached, or its answer could not be accepted. Try again, or use a token. The cause is in the console service's log.",
    '无法连接身份提供方，或无法接受其响应。请重试，或使用令牌登录。原因见 console 服务的日志。',
  ),
  bodyTooLarge: (kib: number) => text(`The body is over ${kib} KiB.`, `请求体超过 ${kib} KiB。`),
  bodyNotJson: (cause: string) => text(`The body is not JSON: ${cause}`, `请求体不是 JSON：${cause}`),
  unreadableRequest: (cause: string) => text(`The request cannot be read: ${cause}`, `无法读取请求：${cause}`),
  invalidRequest: (issues: Text) => text(`The request is not valid. ${issues.en}`, `请求无效。${issues['zh-CN']}`),
  unstorableText: (field: string) =>
    text(
      `The request is not valid. ${field}: holds a NUL or half of a surrogate pair`,
      `请求无效。${field}：含有 NUL 或不完整的代理对`,
    ),
  invalidCursor: text(
    'The request is not valid. after: expected the `next` of the previous page',
    '请求无效。after：应为上一页的 `next`',
  ),
  invalidEventId: text('Last-Event-ID is not the id of an event.', 'Last-Event-ID 不是事件的编号。'),
  namespaceNeeded: text('Give the namespace, or the kind Node.', '请给出命名空间，或将类型指定为 Node。'),
  noIncident: (id: string) => text(`There is no incident ${id}.`, `没有事件 ${id}。`),
  ownedBy: (owner: string) => text(`It is with ${owner}.`, `此事件由 ${owner} 处理。`),
  noDocument: (id: string) => text(`There is no document ${id}.`, `没有文档 ${id}。`),
  noCommand: (id: string) => text(`There is no command ${id}.`, `没有命令 ${id}。`),
  noTeam: (team: string) =>
    text(`There is no team ${team}. See teams in the configuration.`, `没有团队 ${team}。请查看配置中的 teams。`),
  noPattern: (id: string) =>
    text(`${id} belongs to no pattern of the last 90 days.`, `${id} 不属于最近 90 天的任何模式。`),
  noEntry: (list: string, id: number) =>
    text(`No entry under ${list} has the id ${id}.`, `${list} 中没有编号为 ${id} 的条目。`),
  noProcedureRun: (id: string) =>
    text(`There is no run ${id} of a procedure. See dod runs.`, `没有流程执行记录 ${id}。请查看 dod runs。`),
  noRun: (id: string) => text(`There is no run ${id}. See dod runs.`, `没有执行记录 ${id}。请查看 dod runs。`),
  syncedDocument: (origin: string) =>
    text(
      `A sync of ${origin} would bring it back. Remove it there.`,
      `同步 ${origin} 时它会再次出现，请在来源处删除。`,
    ),
  noRollbackPending: (id: string) => text(`${id} is not asking about a rollback.`, `${id} 没有在等待回滚确认。`),
  wrongRollbackHost: (id: string, ip?: string) =>
    text(`${id} asks about ${ip}. Give that as the ip.`, `${id} 询问的是 ${ip}，请将其作为 ip 传入。`),
};
