import { expect, it } from '@jest/globals';
import { readFailureMessage } from './system-errors.ts';

it.each([
  ['getaddrinfo ENOTFOUND prom.example.com', '无法解析主机名（ENOTFOUND prom.example.com）'],
  [
    'The kubectl gateway at gw:80 is unreachable: no answer within 5 s',
    '无法连接 kubectl 网关（gw:80）：5 秒内没有应答',
  ],
  ['pods is forbidden: User "dod" cannot list resource', 'pods is forbidden: User "dod" cannot list resource'],
])('gives "%s" in Chinese as "%s"', (reason, chinese) =>
  expect(readFailureMessage(reason)).toEqual({ en: reason, 'zh-CN': chinese }),
);
