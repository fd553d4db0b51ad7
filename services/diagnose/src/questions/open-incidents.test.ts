import { expect, it } from '@jest/globals';
import { parseOpenIncidentsQuery } from './open-incidents.ts';

it.each([
  ['what is open?', {}],
  ['What’s still open right now', {}],
  ['any incidents?', {}],
  ['is there an open incident?', {}],
  ['how many incidents do we have', {}],
  ['which alerts are firing?', {}],
  ['any incidents in progress?', {}],
  ['what is open in all clusters', {}],
  ['list critical incidents', { severities: ['critical'] }],
  ['what is firing in namespace shop?', { name: 'shop' }],
  ['any alerts for critical-jobs?', { name: 'critical-jobs' }],
  ['现在有哪些未结束的事件？', {}],
  ['shop 有什么严重告警', { name: 'shop', severities: ['critical'] }],
])('lists for "%s"', (question, wanted) => {
  expect(parseOpenIncidentsQuery(question)).toEqual({ severities: [], name: undefined, ...wanted });
});

it.each([
  'what is an incident?',
  'open an incident',
  'which ports are open?',
  'why is this alert firing?',
  'what incidents were there yesterday?',
  'what is wrong in open-telemetry?',
  'show incident 42',
  '什么是告警',
  '这个告警怎么处理',
])('leaves "%s" alone', (question) => expect(parseOpenIncidentsQuery(question)).toBeUndefined());
