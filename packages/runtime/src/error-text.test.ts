import { expect, it } from '@jest/globals';
import { errorText } from './error-text.ts';
import { Outage } from './errors.ts';
import { text } from './localized-text.ts';

it.each([
  [
    Object.assign(new Error('getaddrinfo ENOTFOUND prom.example.com'), { code: 'ENOTFOUND' }),
    '无法解析主机名（getaddrinfo ENOTFOUND prom.example.com）',
  ],
  [
    Object.assign(new Error('ENOENT: no such file'), { code: 'ENOENT', path: 'a.yaml' }),
    '文件或目录不存在（ENOENT a.yaml）',
  ],
  [new Outage(text('The gateway is unreachable', '无法连接网关')), '无法连接网关'],
  [new Error('pods is forbidden'), 'pods is forbidden'],
])('gives %s in Chinese as "%s"', (error, chinese) =>
  expect(errorText(error)).toEqual({ en: error.message, 'zh-CN': chinese }),
);
