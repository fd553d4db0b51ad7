import { expect, it } from '@jest/globals';
import { parseResponseValues } from './parse-output.ts';

it.each([
  [
    '{"hashCode":"1f","nodeUrl":"https://n","done":true,"gone":null}',
    { HASH_CODE: '1f', NODE_URL: 'https://n', DONE: 'true' },
  ],
  ['{"ip":"a"}', { IP: ['a'] }],
  ['{"onlineIPs":["a","b"]}', { ONLINE_IPS: ['a', 'b'], IP: ['a', 'b'] }],
  ['{"data":{"ipList":[{"ip":"a"}]}}', { IP_LIST: ['a'], IP: ['a'] }],
  ['{"ips":[]}', { IPS: [], IP: [] }],
  ['ONLINE_IPS=a, b', { ONLINE_IPS: 'a, b', IP: ['a', 'b'] }],
  ['{"result":"IP=a\\nIP=b"}', { RESULT: 'IP=a\nIP=b', IP: ['a', 'b'] }],
  ['logFile=x.zip\r\nall is well', { LOG_FILE: 'x.zip' }],
  ['IPS=["a", "b"]', { IPS: '["a", "b"]', IP: ['a', 'b'] }],
  ['IP=a online\nIP=b, c', { IP: ['a online', 'b', 'c'] }],
  ['{"cut', {}],
])('reads the answer %j', (text, values) => {
  expect(parseResponseValues(text)).toEqual(values);
});
