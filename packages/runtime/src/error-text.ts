import { errorMessage } from './errors.ts';
import { type Text, text } from './localized-text.ts';

const SYSTEM_ERRORS_IN_CHINESE: ReadonlyMap<string, string> = new Map([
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

/** An error in every language: its own `text`, or what its system code means. Another program's words stay as they are. */
export function errorText(error: unknown): Text {
  const fields = Object(error) as { text?: Text; code?: string; path?: string };
  if (fields.text?.en !== undefined) return fields.text;
  const message = errorMessage(error);
  const meaning = SYSTEM_ERRORS_IN_CHINESE.get(fields.code ?? '');
  const detail = fields.path ? `${fields.code} ${fields.path}` : message;
  return text(message, meaning ? `${meaning}（${detail}）` : message);
}
