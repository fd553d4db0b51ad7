import { expect, it } from '@jest/globals';
import { newsIn } from './news.ts';

const actor = 'admin@example.com';

it.each([
  [
    { event: 'resolve', actor, reason: `${actor} resolved it: disk: freed` },
    `${actor} 已将事件标记为解决：disk: freed`,
  ],
  [{ event: 'escalate', actor, reason: `${actor} escalated it.` }, `${actor} 升级了此事件。`],
  [{ event: 'escalate', actor: 'dod-agent', from: 'FAILED', reason: 'Late.' }, '诊断没有按时完成，需要人工查看。'],
  [{ event: 'run_failed', reason: 'Pod cart-1 crashed.' }, '执行已停止，故障尚未解决（原文：Pod cart-1 crashed.）'],
  [{ event: 'unheard_of', reason: 'Something new.' }, 'Something new.'],
])('words %j in Chinese, and leaves it alone in English', (news, chinese) => {
  expect([newsIn('zh-CN', news), newsIn('en', news)]).toEqual([chinese, news.reason]);
});
