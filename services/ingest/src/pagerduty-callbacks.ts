import { parsePagerdutyCallback } from '@dod/channels';
import { pagerdutyActionReceivedTask } from '@dod/events';
import { Refusal, text } from '@dod/runtime';
import { redactAndTruncate } from './alert-size-limits.ts';
import type { Dependencies } from './dependencies.ts';
import { createBodyReader } from './http-body.ts';
import type { WebhookEndpoint } from './webhooks.ts';

/** PagerDuty sends nothing larger. */
const MAX_BODY_BYTES = 256 * 1024;
const NAME_CHARACTERS = 100;

export function createPagerdutyEndpoint({ config, bus, redact }: Dependencies): WebhookEndpoint {
  const withBody = createBodyReader(MAX_BODY_BYTES, text('body: expected at most 256 KiB', 'body：最大 256 KiB'));
  return {
    name: 'pagerduty',
    status: 200,
    async receive(request) {
      if (!config.pagerduty.some(({ signing_secret: secret }) => secret))
        throw new Refusal(
          'not_found',
          text('No entry under pagerduty has a signing_secret.', 'pagerduty 下没有任何条目设置了 signing_secret。'),
        );
      return withBody(request, async (bytes) => {
        const action = parsePagerdutyCallback(config.pagerduty, request.headers, bytes);
        if (!action) return {};
        const user = { ...action.user, name: redactAndTruncate(redact, action.user.name, NAME_CHARACTERS) };
        await bus.publish(pagerdutyActionReceivedTask, 'critical', [{ ...action, user }]);
        return {};
      });
    },
  };
}
