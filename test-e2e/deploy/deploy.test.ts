// The chart and the Compose file, as helm and docker-compose render them. Nothing is started.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SERVICE_NAMES } from '@dod/cli';
import { API_NAMES_BY_KIND } from '@dod/cluster';
import { parseConfig } from '@dod/config';
import { getPostgresRoleName } from '@dod/store';
import { describe, expect, it } from '@jest/globals';
import { parseAllDocuments } from 'yaml';
import { runDod } from '../harness/dod-command.ts';
import { CHART, helm } from '../lab/helm.ts';

const { stdout: envFile } = await runDod(['credentials']);
const credentials = Object.fromEntries(
  envFile
    .trim()
    .split('\n')
    .map((line) => line.split('=')),
);

/** Checks that a service is given its own credentials, and no others. */
function expectOwnCredentials(service: string, env: Record<string, string>) {
  const suffix = service.toUpperCase().replace('-', '_');
  const [nats, postgres] = [`NATS_PASSWORD_${suffix}`, `POSTGRES_PASSWORD_${suffix}`];
  const further = { ingest: ['DOD_INGEST_TOKEN'], console: ['DOD_ADMIN_TOKEN', postgres] }[service] ?? [postgres];
  const held = Object.keys(credentials).filter((name) => JSON.stringify(env).includes(credentials[name]));
  expect(held.sort()).toEqual(['DOD_REDACTION_KEY', nats, ...further].sort());
  expect(env.DOD_CONFIG).toBe('/etc/dod-agent/dod.yaml');
  expect(env.NATS_URL).toBe(`nats://${service}:${credentials[nats]}@nats:4222`);
  const signIn = expect.stringContaining(`//${getPostgresRoleName('dod', service)}:${credentials[postgres]}@`);
  expect(env.DATABASE_URL).toEqual(service === 'ingest' ? undefined : signIn);
}

describe('the chart', () => {
  async function render(values = {}) {
    const text = await helm(['template', 'dod', CHART, '--kube-version', '1.34.0'], values);
    const objects: any[] = parseAllDocuments(text).flatMap((document) => document.toJS() ?? []);
    const all = (kind: string) => objects.filter((one) => one.kind === kind);
    const pod = (name: string) =>
      objects.find(({ metadata, spec }) => metadata.name === `dod-${name}` && spec?.template).spec.template.spec;
    return { all, pod };
  }

  /** As the kubelet would fill it in. */
  function environmentOf(pod: any) {
    const env: Record<string, string> = {};
    for (const { name, value, valueFrom } of pod.containers[0].env)
      env[name] =
        value?.replace(/\$\((\w+)\)/g, (_: string, key: string) => env[key]) ?? credentials[valueFrom.secretKeyRef.key];
    return env;
  }

  it('passes lint', async () => {
    expect(await helm(['lint', '--strict', CHART], {})).toContain('0 chart(s) failed');
  });

  it('gives each service its own credentials, and only two of them a token', async () => {
    const { all, pod } = await render();
    for (const kind of ['Deployment', 'PodDisruptionBudget']) expect(all(kind)).toHaveLength(SERVICE_NAMES.length);
    for (const service of SERVICE_NAMES) expectOwnCredentials(service, environmentOf(pod(service)));
    expect(SERVICE_NAMES.filter((name) => pod(name).automountServiceAccountToken)).toEqual(['diagnose', 'executor']);
    const passwords = Object.entries(credentials).filter(([name]) => name.startsWith('POSTGRES_'));
    expect(environmentOf(pod('migrate'))).toMatchObject(Object.fromEntries(passwords));
  });

  it('lets diagnose list exactly the kinds that it reads', async () => {
    const { rules } = (await render()).all('ClusterRole').find(({ metadata }) => metadata.name.endsWith(':read'));
    expect(rules.pop()).toEqual({
      apiGroups: expect.arrayContaining(['cert-manager.io']),
      resources: ['*'],
      verbs: ['list'],
    });
    const granted = rules.flatMap(({ apiGroups, resources, verbs }: any) =>
      resources.map((resource: string) => `${verbs} ${apiGroups}/${resource}`),
    );
    const kinds = Object.values(API_NAMES_BY_KIND).map(
      ({ api, plural }) => `list ${api.replace(/\/?v\d\w*$/, '')}/${plural}`,
    );
    expect(new Set(granted)).toEqual(new Set([...kinds, 'list /events', 'get /pods/log']));
  });

  it.each(['', '*'])('refuses to read the group "%s", which holds Secrets', async (group) => {
    await expect(render({ rbac: { extraOperatorGroups: [group] } })).rejects.toThrow('extraOperatorGroups');
  });

  it("takes the external address from the Ingress, and keeps a chat's signing secret to ingest", async () => {
    const { all, pod } = await render({
      ingress: { enabled: true, host: 'dod.example.com', tlsSecret: 'tls' },
      config: { seatalk: { app_id: 'a', app_secret: '${APP}', signing_secret: '${SIGNING}', default_group: 'g' } },
      variables: { APP: { secret: 'chat' }, SIGNING: { secret: 'chat', services: ['ingest'] } },
    });
    const config = parseConfig(all('ConfigMap')[0].data['dod.yaml'], 'dod.yaml', { APP: 'a', SIGNING: 's' });
    expect(config).toMatchObject({ external_url: 'https://dod.example.com', seatalk: { signing_secret: 's' } });
    const knows = (service: string) =>
      pod(service).containers[0].env.find(({ name }: any) => name === 'SIGNING').valueFrom.secretKeyRef;
    expect(SERVICE_NAMES.filter(knows)).toEqual(['ingest']);
  });

  it('takes a variable from env, or leaves it to its default', async () => {
    const config = { time_zone: '${ZONE}', language: '${LANGUAGE:-en}', severities: { '$${P}': 'info' } };
    const { all } = await render({ config, defaults: { env: [{ name: 'ZONE', value: 'UTC' }] } });
    expect(all('ConfigMap')[0].data['dod.yaml']).toContain('time_zone: ${ZONE}');
  });

  it('holds the monitor and the rules when asked to', async () => {
    const enabled = { enabled: true, labels: { release: 'prometheus' } };
    const { all } = await render({ serviceMonitor: enabled, prometheusRule: enabled });
    const [monitor, rules] = [...all('ServiceMonitor'), ...all('PrometheusRule')];
    for (const { metadata } of all('Service')) expect(metadata.labels).toMatchObject(monitor.spec.selector.matchLabels);
    expect(rules).toMatchObject({ metadata: { labels: enabled.labels }, spec: { groups: [{ name: 'dod-agent' }] } });
  });

  it.each([
    [{ postgres: {} }, 'Set postgres.host'],
    [{ nats: {} }, 'Set nats.servers'],
    [{ ingress: { enabled: true } }, 'Set ingress.host'],
    [{ services: { diagnoze: {} } }, 'diagnoze'],
    [{ config: { slack: { signing_secret: 'plain' } } }, 'Only ingest may know config.slack.signing_secret'],
    [{ config: { slack: { app_token: 'plain' } } }, 'Only ingest may know config.slack.app_token'],
    [
      { config: { pagerduty: [{ signing_secret: 'plain' }] } },
      'Only ingest may know config.pagerduty[0].signing_secret',
    ],
    [{ config: { jira: { token: '${JIRA}' } } }, 'config uses ${JIRA}, which console is not given'],
    [
      { config: { heartbeat: { url: '${PING}' } }, variables: { PING: { secret: 'ping', services: ['notifier'] } } },
      'Remove variables.PING.services',
    ],
  ])('refuses %j', async (values, message) => {
    await expect(render(values)).rejects.toThrow(message);
  });
});

it('the Compose file gives each service its own credentials', () => {
  const folder = mkdtempSync(join(tmpdir(), 'dod-compose-'));
  try {
    cpSync(join(CHART, '../../compose.yaml'), join(folder, 'compose.yaml'));
    writeFileSync(join(folder, '.env'), envFile);
    const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder }, encoding: 'utf8' } as const;
    const { services } = JSON.parse(execFileSync('docker-compose', ['config', '--format', 'json'], options));
    for (const name of SERVICE_NAMES) {
      expect(services[name].command).toEqual([name]);
      expectOwnCredentials(name, services[name].environment);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
