import type { Fault } from '../fault.ts';
import {
  barePod,
  caller,
  container,
  cronJob,
  dies,
  disruptionBudget,
  HOG,
  job,
  limits,
  mounting,
  object,
  print,
  repeats,
  requests,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, inPhase, kubectl, lasts, logged, podWhere, ready, restarted } from '../steps.ts';

const autoscaler = (name: string, target: string) =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', name, {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: target }, maxReplicas: 4 },
  });

export const running: Fault[] = [
  {
    name: 'memory-limit-lowered',
    steps: [
      [workload('thumbs', { script: HOG, container: limits({ memory: '200Mi' }) })],
      ready('thumbs'),
      [workload('thumbs', { script: HOG, container: limits({ memory: '20Mi' }) })],
      restarted('thumbs'),
    ],
    finds: ['oom-killed', 'Deployment/thumbs', '20Mi', '200Mi'],
  },
  {
    name: 'sidecar-out-of-memory-beside-noisy-app',
    steps: [
      [
        workload('events', {
          kind: 'StatefulSet',
          pod: {
            containers: [
              container('app', repeats('ERROR coupon SPRING has expired')),
              container('forwarder', HOG, limits({ memory: '24Mi' })),
            ],
          },
        }),
      ],
      restarted('events'),
    ],
    finds: ['oom-killed', 'StatefulSet/events', 'forwarder', '24Mi'],
  },
  {
    name: 'job-out-of-memory',
    steps: [[job('rollup', { script: HOG, container: limits({ memory: '16Mi' }) })], event(/^BackoffLimitExceeded/)],
    finds: ['oom-killed', 'Job/rollup', '16Mi'],
  },
  {
    name: 'exit-137-is-not-memory',
    steps: [
      [
        workload('licensed', {
          script: `${print('FATAL licence file has expired')}; exit 137`,
          container: limits({ memory: '64Mi' }),
        }),
      ],
      restarted('licensed'),
    ],
    finds: ['app-error', 'Deployment/licensed', 'licence file has expired'],
  },
  {
    name: 'python-traceback',
    steps: [
      [
        workload('scores', {
          script: dies(
            'WARNING cache is cold',
            'Traceback (most recent call last):',
            '  File "/srv/main.py", line 12, in <module>',
            '    region = settings["region_code"]',
            "KeyError: 'region_code'",
          ),
        }),
      ],
      restarted('scores'),
    ],
    finds: ['app-error', 'Deployment/scores', 'KeyError', 'region_code'],
  },
  {
    name: 'java-root-cause-under-loud-errors',
    steps: [
      [
        workload('booking', {
          script: dies(
            ...Array.from(
              { length: 12 },
              (_, n) => `ERROR 1 --- [metrics-${n}] c.e.Reporter : could not publish sample ${n}`,
            ),
            'ERROR 1 --- [main] o.s.boot.SpringApplication : Application run failed',
            "org.springframework.beans.factory.BeanCreationException: Error creating bean with name 'fares'",
            '\tat org.springframework.beans.factory.support.AbstractBeanFactory.getBean(AbstractBeanFactory.java:208)',
            "Caused by: java.lang.IllegalArgumentException: Could not resolve placeholder 'fares.currency'",
            '\tat com.example.Fares.<init>(Fares.java:31)',
            '\t... 17 more',
            'INFO 1 --- [main] o.a.catalina.core.StandardService : Stopping service [Tomcat]',
          ),
        }),
      ],
      restarted('booking'),
    ],
    finds: ['app-error', 'Deployment/booking', 'fares.currency'],
  },
  {
    name: 'go-panic-in-daemon',
    steps: [
      [
        workload('agent', {
          kind: 'DaemonSet',
          script: `${print('level=info msg=started', 'panic: assignment to entry in nil map', '', 'goroutine 1 [running]:', 'main.register(...)', '\t/src/main.go:44 +0x2c')}; exit 2`,
        }),
      ],
      restarted('agent'),
    ],
    finds: ['app-error', 'DaemonSet/agent', 'nil map'],
  },
  {
    name: 'chinese-json-log-in-init-container',
    steps: [
      [
        workload('wallet', {
          pod: {
            initContainers: [
              container(
                'schema',
                dies(
                  '{"level":"info","msg":"开始迁移"}',
                  '{"level":"fatal","msg":"迁移失败：字段 balance 已存在"}',
                  '{"level":"info","msg":"退出"}',
                ),
              ),
            ],
          },
        }),
      ],
      restarted('wallet'),
    ],
    finds: ['app-error', 'Deployment/wallet', 'schema', '字段 balance 已存在'],
  },
  {
    name: 'native-sidecar-crashes',
    steps: [
      [
        workload('inbox', {
          pod: {
            initContainers: [
              container('tunnel', `sleep 2; ${dies('Error: unknown flag --upstream-mode')}`, {
                restartPolicy: 'Always',
              }),
            ],
          },
        }),
      ],
      restarted('inbox'),
    ],
    finds: ['app-error', 'Deployment/inbox', 'tunnel', '--upstream-mode'],
  },
  {
    name: 'server-goes-to-background',
    steps: [[workload('static', { script: 'httpd -p 8080 -h /tmp; echo started' })], restarted('static')],
    finds: ['exits-immediately', 'Deployment/static', /\b0\b/],
  },
  {
    name: 'two-containers-one-port',
    steps: [
      [
        workload('site', {
          pod: {
            containers: [container('app', serves()), container('exporter', 'sleep 2; exec httpd -f -p 8080 -h /tmp')],
          },
        }),
      ],
      restarted('site'),
    ],
    finds: ['port-conflict', 'Deployment/site', 'exporter', '8080'],
  },
  {
    name: 'backend-scaled-to-zero',
    steps: [
      [server('rates'), service('rates'), caller('quotes', 'RATES_URL', 'http://rates/')],
      logged('quotes', /200$/, 1),
      kubectl('scale', 'deployment/rates', '--replicas=0'),
      logged('quotes', /ERROR/, 6),
    ],
    finds: ['scaled-to-zero', 'Deployment/rates', /\b0\b|zero/],
  },
  {
    name: 'scratch-volume-over-its-limit',
    steps: [
      [
        barePod(
          'unpack',
          mounting(
            { emptyDir: { sizeLimit: '1Mi' } },
            { script: 'dd if=/dev/zero of=/data/blob bs=1M count=5; exec sleep 86400' },
          ),
        ),
      ],
      inPhase('unpack', 'Failed'),
    ],
    finds: ['evicted', 'Pod/unpack', '1Mi'],
  },
  {
    name: 'job-exhausts-retries',
    steps: [
      [
        job('reconcile', {
          script: dies('reading batch', 'ERROR row 88 has no account number'),
          spec: { backoffLimit: 1 },
        }),
      ],
      event(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/reconcile', 'row 88 has no account number'],
  },
  {
    name: 'job-misses-deadline',
    steps: [[job('vacuum', { spec: { activeDeadlineSeconds: 8 } })], event(/^DeadlineExceeded/), lasts(5)],
    finds: ['job-failed', 'Job/vacuum', /deadline/i],
  },
  {
    name: 'cron-job-run-fails',
    steps: [
      [cronJob('invoices', { script: dies('ERROR template invoice.tmpl has no closing tag') })],
      kubectl('create', 'job', 'invoices-1', '--from=cronjob/invoices'),
      event(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'CronJob/invoices', 'invoice.tmpl'],
  },
  {
    name: 'readiness-gate-holds-rollout',
    steps: [
      [workload('front')],
      ready('front'),
      [
        workload('front', {
          pod: { readinessGates: [{ conditionType: 'example.com/in-balancer' }] },
          spec: { progressDeadlineSeconds: 15 },
        }),
      ],
      podWhere('front', ({ status }) =>
        status.conditions?.some(({ reason }: any) => reason === 'ReadinessGatesNotReady'),
      ),
      kubectl('wait', 'deployment/front', '--for=condition=Progressing=False', '--timeout=120s'),
    ],
    finds: ['rollout-stuck', 'Deployment/front', 'example.com/in-balancer'],
  },
  {
    name: 'autoscaler-has-no-metrics',
    steps: [
      [workload('chat', { container: requests({ cpu: '5m' }) }), autoscaler('chat', 'chat')],
      ready('chat'),
      event(/^FailedGetResourceMetric/, 3),
    ],
    finds: ['autoscaler-blocked', 'HorizontalPodAutoscaler/chat', /metric/],
  },
  {
    name: 'autoscaler-target-absent',
    steps: [[workload('video'), autoscaler('video', 'video-v1')], ready('video'), event(/^FailedGetScale/, 3)],
    finds: ['autoscaler-blocked', 'HorizontalPodAutoscaler/video', 'video-v1'],
  },
  {
    name: 'budget-allows-no-disruption',
    steps: [
      [workload('locks', { replicas: 2 }), disruptionBudget('locks', { maxUnavailable: 0 })],
      ready('locks'),
      lasts(5),
    ],
    finds: ['disruption-blocked', 'PodDisruptionBudget/locks', 'maxUnavailable'],
  },
];
