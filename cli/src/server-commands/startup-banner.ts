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
    # First: a copy of every alert goes to dod-agent.
    - receiver: dod-agent
      continue: true
      group_by: [alertname, namespace]
      group_wait: 1s
      group_interval: 10s
      repeat_interval: 1h
      routes:
        - matchers: ['alertname="Watchdog"']
          repeat_interval: 1m
    # Your own routes stay here.
    # Last: what none of them takes still goes to your default receiver.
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
    ...(local ? ['For an Alertmanager on another machine, set --host and the key external_url.'] : []),
    ...warnings.map((warning) => `Warning: ${warning}`),
    'Ctrl-C stops everything.',
  ];
  return `dod-agent is ready.

  Dashboard    ${url}
  Admin token  in ${adminTokenPlace}
  Data         ${folder}

Merge this into alertmanager.yml. Your existing paging keeps working.

${alertmanagerSnippet(facts)}

${notes.join('\n')}
`;
}
