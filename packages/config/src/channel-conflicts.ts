// Finds the keys of a channel that conflict with one another.

import type { ConfigKeyPath } from './config-error.ts';
import type { Config } from './schema.ts';
import { findBodyTemplateProblem } from './webhook-body-template.ts';

type Problem = [path: ConfigKeyPath, message: string];

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const RESERVED_HEADER = /^(?:content-length|transfer-encoding|x-dod-.*)$/i;
const ONLY_IN_BODY = 'a field such as {{title}} is filled in only in body';

function* checkWebhook({ url, format, secret, headers, body }: Config['webhooks'][number]): Generator<Problem> {
  const names = Object.keys(headers);
  if (!format && !secret && !body && names.length === 0)
    yield [['secret'], 'is required, unless the webhook has a format, headers or a body'];
  if (secret && (format === 'teams' || format === 'wecom'))
    yield [['secret'], `${format} checks no signature, as its url is the secret. Remove this key`];
  if (format && (body || names.length > 0)) yield [['format'], 'cannot be combined with headers or a body'];
  if (url.includes('{{')) yield [['url'], ONLY_IN_BODY];
  for (const name of names) {
    if (headers[name]?.includes('{{')) yield [['headers', name], ONLY_IN_BODY];
    if (!HEADER_NAME.test(name)) yield [['headers', name], 'is not a valid header name'];
    if (RESERVED_HEADER.test(name)) yield [['headers', name], 'dod-agent sets this header itself'];
  }
  const [, contentType] = Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type') ?? [];
  const problem = body && findBodyTemplateProblem(body, contentType);
  if (problem) yield [['body'], problem];
}

/** Deliveries are stored under a channel's name, and a chat's also under that name with an ending. */
function* checkNames(config: Config): Generator<Problem> {
  const taken = new Set<string>((['seatalk', 'slack'] as const).filter((chat) => config[chat]));
  for (const list of ['seatalk_webhooks', 'email', 'webhooks', 'pagerduty'] as const) {
    const here = new Set<string>();
    for (const [index, { name }] of config[list].entries()) {
      const stem = name.replace(/-(?:direct|mention)$/, '');
      if (here.has(name))
        yield [[list, index, 'name'], `an earlier entry has the name "${name}" too. Give each its own`];
      else if (taken.has(stem))
        yield [[list, index, 'name'], `another channel uses the name "${name}". Give each its own`];
      here.add(name);
      const isChat = list !== 'webhooks' || config.webhooks[index]?.format;
      if (isChat) taken.add(stem);
    }
    if (list === 'webhooks') for (const name of here) taken.add(name);
  }
}

export function* findChannelProblems(config: Config): Generator<Problem> {
  yield* checkNames(config);
  for (const [index, webhook] of config.webhooks.entries()) {
    for (const [path, message] of checkWebhook(webhook)) yield [['webhooks', index, ...path], message];
  }
  for (const [index, { username, password }] of config.email.entries()) {
    if (!username !== !password) yield [['email', index], 'needs both username and password, or neither'];
  }
  if (config.slack && !config.slack.signing_secret && !config.slack.app_token)
    yield [['slack'], 'needs app_token for Socket Mode, or signing_secret for callbacks to /webhook/slack'];
}
