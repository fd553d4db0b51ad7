// Services that work, and whose logs say otherwise.
import type { Fault } from '../fault.ts';
import { env, httpProbe, job, print, repeats, server, serves, service } from '../manifests.ts';
import { inPhase, logged, ready } from '../steps.ts';

export const terseHealthy: Fault[] = [
  {
    name: 'proxy-logs-what-its-visitors-got-wrong',
    steps: [
      [
        server('pages'),
        service('pages'),
        server(
          'gate',
          { container: env({ UPSTREAM: 'http://pages' }) },
          repeats(
            '2027/01/02 07:00:01 [error] 7#7: *4 open() "/usr/share/nginx/html/favicon.ico" failed (2: No such file or directory), client: 10.0.0.9',
            '2027/01/02 07:00:01 [error] 7#7: *5 user "admin": password mismatch, client: 10.0.0.9, server: gate',
            '10.0.0.9 - - "GET /admin HTTP/1.1" 401 179 upstream=pages:80',
            '10.0.0.7 - - "GET / HTTP/1.1" 200 612 upstream=pages:80',
          ),
        ),
        service('gate'),
      ],
      ready('pages', 'gate'),
      logged('gate', /401/, 4),
    ],
    finds: null,
  },
  {
    name: 'chinese-client-reconnected',
    steps: [
      [
        server('cache'),
        service('cache', { port: 6379 }),
        server(
          'cart',
          { container: env({ CACHE_ADDR: 'cache:6379' }) },
          `${print(...Array<string>(4).fill('[错误] 无法连接 cache:6379：连接被拒绝'), '[信息] 已连接 cache:6379')}; ${repeats('[信息] 订单处理完成', '[错误] 用户 1042 密码错误，认证失败')}`,
        ),
      ],
      ready('cache', 'cart'),
      logged('cart', /订单/, 3),
    ],
    finds: null,
  },
  {
    name: 'customers-webhooks-are-down',
    steps: [
      [
        server(
          'hooks',
          { container: { readinessProbe: httpProbe() } },
          repeats(
            '{"level":"error","msg":"delivery failed, queued for retry","err":"dial tcp: lookup hooks.customer.example: no such host"}',
            '{"level":"info","msg":"delivered","status":200}',
          ),
        ),
        service('hooks'),
      ],
      ready('hooks'),
      logged('hooks', /delivered/, 4),
    ],
    finds: null,
  },
  {
    name: 'warms-up-and-then-serves-a-done-job',
    steps: [
      [
        server('model', {
          kind: 'StatefulSet',
          script: `echo "WARN not ready: loading /models/v3"; sleep 8; ${serves()}`,
          container: { readinessProbe: httpProbe() },
        }),
        service('model'),
        job('smoke', {
          script: 'until timeout 2 wget -q -O- http://model/; do echo "ERROR model unreachable"; sleep 1; done',
        }),
      ],
      ready('model'),
      inPhase('smoke', 'Succeeded'),
    ],
    finds: null,
  },
];
