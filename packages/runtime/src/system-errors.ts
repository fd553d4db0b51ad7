// Says in Chinese why a file or a server could not be reached.
import { type Text, text } from './localized-text.ts';

export const SYSTEM_ERRORS_IN_CHINESE: ReadonlyMap<string, string> = new Map([
  ['ENOENT', '文件或目录不存在'],
  ['EACCES', '没有权限'],
  ['EISDIR', '这是一个目录'],
  ['ENOTDIR', '这不是目录'],
  ['ENOSPC', '磁盘已满'],
  ['EROFS', '文件系统只读'],
  ['ECONNREFUSED', '连接被拒绝'],
  ['ECONNRESET', '连接被重置'],
  ['ENOTFOUND', '无法解析主机名'],
  ['EAI_AGAIN', '暂时无法解析主机名'],
  ['EHOSTUNREACH', '主机不可达'],
  ['ENETUNREACH', '网络不可达'],
  ['ETIMEDOUT', '连接超时'],
]);

/**
 * Why a read failed, in both languages. Such reasons are kept as English strings, because most are another program's
 * own words. Only those for a server that cannot be reached are translated, and they keep their code and address.
 */
export function readFailureMessage(reason: string): Text {
  const chinese = reason
    .replace(/^The Kubernetes API at (\S+) is unreachable: /, '无法连接 Kubernetes API（$1）：')
    .replace(/^The kubectl gateway at (\S+) is unreachable: /, '无法连接 kubectl 网关（$1）：')
    .replace(/^its dod-agent cannot be reached \((.*)\)$/, '无法连接它的 dod-agent（$1）')
    .replace(/\bno answer within ([\d.]+) s$/, '$1 秒内没有应答')
    .replace(/\b(?:connect|getaddrinfo|read) ((E[A-Z_]+)(?: \S+)?)$/, (whole, detail: string, code: string) => {
      const known = SYSTEM_ERRORS_IN_CHINESE.get(code);
      return known ? `${known}（${detail}）` : whole;
    });
  return text(reason, chinese);
}
