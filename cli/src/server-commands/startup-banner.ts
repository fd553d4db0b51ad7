import { translate } from '../language.ts';

interface BannerFacts {
  url: string;
  publicUrl: string;
  folder: string;
  adminTokenPlace: string;
  ingestToken: string;
  warnings: string[];
}

/**
 * The root's receiver gets only the alerts that match no child route, and ours matches them all, `continue` or not.
 * The empty route at the end gives those alerts back to it.
 */
function alertmanagerSnippet({ publicUrl, ingestToken }: BannerFacts): string {
  // In a container this output is a log, which more people can read than the Secret.
  const credentials = process.env.KUBERNETES_SERVICE_HOST ? 'THE INGEST TOKEN' : ingestToken;
  return `route:
  routes:
    # ${translate('First: a copy of every alert goes to dod-agent.', '放在最前：每条告警都复制一份给 dod-agent。')}
    - receiver: dod-agent
      continue: true
      group_by: [alertname, namespace]
      group_wait: 1s
      group_interval: 10s
      repeat_interval: 1h
      routes:
        - matchers: ['alertname="Watchdog"']
          repeat_interval: 1m
    # ${translate('Your own routes stay here.', '你自己的路由保留在这里。')}
    # ${translate('Last: what none of them takes still goes to your default receiver.', '放在最后：未被上述路由接收的告警仍发往默认接收器。')}
    - {}
receivers:
  - name: dod-agent
    webhook_configs:
      - url: ${publicUrl}/webhook/alertmanager
        send_resolved: true
        http_config:
          authorization:
            type: Bearer
            credentials: ${JSON.stringify(credentials)}`;
}

export function formatStartupBanner(facts: BannerFacts): string {
  const { url, publicUrl, folder, adminTokenPlace, warnings } = facts;
  const local = /^http:\/\/(?:127\.|\[::1\])/.test(publicUrl);
  const notes = [
    ...(local
      ? [
          translate(
            'For an Alertmanager on another machine, set --host and the key external_url.',
            '若 Alertmanager 在另一台机器上，请设置 --host 和配置项 external_url。',
          ),
        ]
      : []),
    ...warnings.map((warning) => translate(`Warning: ${warning}`, `警告：${warning}`)),
    translate('Ctrl-C stops everything.', '按 Ctrl-C 停止全部服务。'),
  ];
  return translate(
    `dod-agent is ready.

  Dashboard    ${url}
  Admin token  in ${adminTokenPlace}
  Data         ${folder}

Merge this into alertmanager.yml. Your existing paging keeps working.

${alertmanagerSnippet(facts)}

${notes.join('\n')}
`,
    `dod-agent 已就绪。

  控制台      ${url}
  管理员令牌  位于 ${adminTokenPlace}
  数据        ${folder}

请把以下内容合并到 alertmanager.yml。现有的呼叫方式不受影响。

${alertmanagerSnippet(facts)}

${notes.join('\n')}
`,
  );
}
