import { expect, it } from '@jest/globals';
import { parseConfig } from './load.ts';
import { listConfigWarnings } from './warnings.ts';
import { findBodyTemplateProblem, guessContentType, renderBodyTemplate } from './webhook-body-template.ts';

const hook = (keys: string) => `webhooks: [{url: "https://hooks.example.com", ${keys}}]\n`;
const email = (keys: string) =>
  `email: [{host: mail.example.com, from: a@example.com, to: [b@example.com], ${keys}}]\n`;

it.each([
  [hook('name: a'), 'webhooks[0].secret: is required'],
  [hook('format: wecom, secret: s'), 'wecom checks no signature'],
  [hook('format: lark, body: x'), 'cannot be combined'],
  [hook('headers: {"a b": c}'), 'not a valid header name'],
  [hook('headers: {a: "b\\nc"}'), 'expected one line'],
  [hook('body: "{{#alerts}}"'), 'Unclosed section'],
  [hook('body: {a: ["{{#plan}}{{{title}}}{{/plan}}"]}'), 'write {{title}}'],
  [hook('body: "{{ .Title }}"'), 'is not Mustache'],
  [hook('body: "{{titel}}"'), 'no notification has the field {{titel}}. The nearest is {{title}}'],
  [hook('body: {a: [{b: "{{diagnosis.rootcause}}"}]}'), 'The nearest is {{diagnosis.rootCause}}'],
  [hook('body: "{{rootCause}}"'), 'The nearest is {{diagnosis.rootCause}}'],
  [hook('body: "{{alerts.items.name}}"'), 'The nearest is {{alerts.items.0.name}}'],
  [hook('body: "{{#alerts.items}}{{sumary}}{{/alerts.items}}"'), 'The nearest is {{summary}}'],
  [hook('body: "{{#diagnossis}}x{{/diagnossis}}"'), 'The nearest is {{diagnosis}}'],
  [hook('body: "{{^diagnosis}}{{cause}}{{/diagnosis}}"'), 'has the field {{cause}}'],
  [hook('body: "{{constructor}}"'), 'has the field {{constructor}}'],
  [hook('body: {to: {{onDuty}}}'), 'put quotes around'],
  [hook(`body: '{"a": {{title}} }'`), 'put double quotes around {{title}}'],
  [hook(`body: '{"a": [{{#paged}}{{.}},{{/paged}}""]}'`), 'put double quotes around {{.}}'],
  [hook(`body: '{"a": "{{title}}",}'`), 'is not valid JSON'],
  [hook('headers: {Content-Type: application/json}, body: "{{text}}"'), 'put double quotes around {{text}}'],
  [hook('headers: {Title: "{{title}}"}'), 'only in body'],
  ['webhooks: [{url: "https://hooks.example.com/?m={{title}}", secret: s}]', 'only in body'],
  [email('username: u'), 'needs both'],
  [`${hook('name: a, secret: s')}pagerduty: [{name: a, routing_key: k}]`, 'another channel uses the name "a"'],
  [`${hook('name: email-mention, secret: s')}${email('port: 25')}`, 'another channel uses the name'],
  ['pagerduty: [{routing_key: k, teams: [shop]}]', 'no entry under teams'],
  ['slack: {bot_token: t}', 'needs app_token'],
])('refuses %j', (source, expected) => expect(() => parseConfig(source)).toThrow(expected));

it.each([
  [hook('format: Feishu'), []],
  [email('port: 25'), []],
  ['pagerduty: [{routing_key: k}]', ['signing_secret']],
  [email('tls: none, username: u, password: p'), ['not encrypted']],
  [`autonomy: medium\n${hook('format: teams')}`, ['will wait for approval']],
])('warns of %j: %j', (source, expected) => {
  expect(listConfigWarnings(parseConfig(source))).toEqual(expected.map((part) => expect.stringContaining(part)));
});

it('keeps a value whole in every kind of body', () => {
  const title = '"a"\\ & <b>=\n{{id}} 长';
  const view = { title, id: 1, items: [{ n: 1 }, { n: 2 }], plan: null };
  const map = { a: ['{{title}}'], b: 2, c: '{{#items}}{{n}};{{/items}}{{plan.id}}' };
  expect(JSON.parse(renderBodyTemplate(map, view, 'application/json'))).toEqual({ a: [title], b: 2, c: '1;2;' });
  expect(JSON.parse(renderBodyTemplate('["{{title}}", {{id}}]', view, 'application/json'))).toEqual([title, 1]);
  const form = renderBodyTemplate('a={{title}}', view, 'application/x-www-form-urlencoded');
  expect([...new URLSearchParams(form)]).toEqual([['a', title]]);
  expect(renderBodyTemplate('{{title}}', view, 'text/xml')).not.toMatch(/[<>"]/);
  expect(renderBodyTemplate('{{title}}', view, 'text/plain')).toBe(title);
});

it.each([
  '{{text}} {{! a comment }} {{paged.0}} {{paged.length}} {{#paged}}{{.}} {{title}}{{/paged}}',
  '{{#alerts.items}}{{labels.pod}} {{#labels}}{{job}}{{/labels}} {{incidentId}}{{/alerts.items}}',
  '{{#plan}}{{#steps}}{{#diff}}{{path}} {{notice}}{{/diff}}{{/steps}}{{/plan}} {{#items}}{{link}}{{/items}}',
  '{"a": "\\"{{title}}\\" {{version}}", "n": {{alerts.firing}}, "to": {{paged.length}} }',
  '{"to": [{{#paged}}"{{.}}",{{/paged}}""]{{#diagnosis}}, "sure": {{confidence}}{{/diagnosis}} }',
  '{{#plan}}{"a": 1}{{/plan}}{{^plan}}{}{{/plan}}',
])('accepts the template %s', (template) => expect(findBodyTemplateProblem(template)).toBeUndefined());

it('sends a map as a form when the content type says so, and joins a list of texts', () => {
  const view = { paged: ['a@example.com', 'b@example.com'], title: 'a&b=c' };
  const form = renderBodyTemplate(
    { To: '{{paged}}', Body: '{{title}}', n: 1 },
    view,
    'application/x-www-form-urlencoded',
  );
  expect(Object.fromEntries(new URLSearchParams(form))).toEqual({
    To: 'a@example.com, b@example.com',
    Body: 'a&b=c',
    n: '1',
  });
});

it.each([
  ['{{text}}', false],
  ['[{{severity}}] {{title}}', false],
  ['[dod] {{title}}', false],
  ['\n{ "a": "{{title}}"}', true],
  ['[{"a": "{{title}}"}]', true],
  ['[{{#paged}}"{{.}}",{{/paged}}""]', true],
  ['{{#plan}}{"a": 1}{{/plan}}{{^plan}}{}{{/plan}}', true],
])('takes the body %j for JSON: %s', (template, isJson) => {
  expect(guessContentType(template)).toBe(isJson ? 'application/json' : 'text/plain; charset=utf-8');
});
