import { describe, expect, it } from '@jest/globals';
import { parseConfig } from './load.ts';
import { defaultConfig } from './schema.ts';
import { listConfigWarnings } from './warnings.ts';

const parse = (text, variables = {}) => parseConfig(text, 'dod.yaml', variables);
const hook = (secret) => `webhooks:\n  - url: https://hooks.example.com\n    secret: ${secret}\n`;

function errorOf(text, variables?) {
  try {
    parse(text, variables);
  } catch (error) {
    return error.message;
  }
  throw new Error('The configuration was accepted');
}

describe('files as people save them', () => {
  it.each(['', '\n\n', '# nothing yet\n', '---\n', 'teams:\nverification:\n  timeout:\nautonomy: ~\n'])(
    'reads %j as the defaults',
    (text) => expect(parse(text)).toEqual(defaultConfig()),
  );

  it.each(['\r\n', '\r'])('gives the same result with a BOM and lines that end in %j', (ending) => {
    const text = `# ours\nautonomy: Low\n${hook('s')}`;
    expect(parse(`\uFEFF${text.replaceAll('\n', ending)}`)).toEqual(parse(text));
  });

  it('reads a value as the type that its key takes', () => {
    const config = parse(`teams: [{name: 007, enabled: no, timeouts: {high_risk_confirm: 0}}]\n${hook('1e3')}`);
    expect(config.teams).toMatchObject([{ name: '007', enabled: false, timeouts: { high_risk_confirm: 0 } }]);
    expect(config.webhooks[0].secret).toBe('1e3');
  });

  it('follows anchors and merges', () => {
    const { teams } = parse('teams:\n  - &base {name: a, enabled: off, lead: }\n  - <<: *base\n    name: b\n');
    expect(teams).toMatchObject([{ name: 'a' }, { name: 'b', enabled: false }]);
  });
});

describe('variables', () => {
  it('fills in text, numbers and booleans', () => {
    const config = parse(
      `unattended: {changes_per_hour: "\${N}"}
teams:
  - name: team-\${N}
    enabled: \${ON}
    force_escalate_rules: [{name: r, conditions: [{field: confidence, operator: lt, value: "\${N}"}]}]
${hook('${N}')}`,
      { N: '7', ON: 'False' },
    );
    expect(config).toMatchObject({
      unattended: { changes_per_hour: 7 },
      teams: [{ name: 'team-7', enabled: false, force_escalate_rules: [{ conditions: [{ value: 7 }] }] }],
      webhooks: [{ secret: '7' }],
    });
  });

  it('takes a value as it is, whatever YAML or references it holds', () => {
    const value = 'x"\nautonomy: medium # $& ${OTHER}';
    expect(parse(hook('${S}'), { S: value })).toMatchObject({ autonomy: 'approve', webhooks: [{ secret: value }] });
  });

  it('has defaults and an escape, and leaves comments alone', () => {
    expect(parse(hook('${UNSET:-a}$${B} # ${C}')).webhooks[0].secret).toBe('a${B}');
  });
});

describe('errors', () => {
  it.each([
    ['language: en\nautonmy: low', 'line 2: unknown key "autonmy". The nearest known key is "autonomy"'],
    ['temas:', 'line 1: unknown key "temas". The nearest known key is "teams"'],
    [
      'teams:\n  - name: a\n    timeouts:\n      dodResponse: 5m',
      'line 4: teams[0].timeouts: unknown key "dodResponse". The nearest known key is "dod_response"',
    ],
    ['\nautonomy: full', 'line 2: autonomy: expected one of "shadow"|"approve"|"low"|"medium"'],
    ['digest_interval: 30', 'line 1: digest_interval: expected a duration'],
    ['teams:\n  - name: a\n  - channel: b', 'line 3: teams[1].name: is required'],
    ['users:\n  - email: admin@example.com\n    role:', 'line 2: users[0].role: is required'],
    ['teams:\n  - name: a\n    namespaces: [shop，pay]', 'line 3: YAML reads this as one item'],
    ['teams:\n  - name: a\n    namespaces:\n      - db, cache', 'line 4: YAML reads this as one item'],
    ['teams:\n  - name: a\n    namespaces: [“web-*”]', 'line 3: YAML keeps curly quotes'],
    ['teams:\n  - name: a\n    namespaces: ["db cache"]', 'line 3: teams[0].namespaces[0]: expected one namespace'],
    ['teams:\n  - name: a\n    namespaces: [web-＊]', 'line 3: teams[0].namespaces[0]: has an invisible or full-width'],
    ['teams:\n  - name: a\n    namespaces: [shop\u200b]', 'line 3: teams[0].namespaces[0]: has an invisible'],
    ['teams:\n  - name: ‘a’', 'line 2: YAML keeps curly quotes'],
    ['- autonomy', 'line 1: expected object'],
    [hook('${HOOK_SECRET}'), 'line 3: the environment variable HOOK_SECRET is not set'],
    [hook('${not a name}'), 'line 3: expected ${NAME}'],
    ['grafana: {hmac_secret: ${S}}', 'line 1: between { } or [ ], put quotes around ${NAME}'],
    ['autonomy: low\nautonomy: medium', 'line 2: the key autonomy is given twice'],
    ['teams:\n\t- name: a', 'line 2: not valid YAML: Tabs'],
    ['autonomy: low\n---\nautonomy: medium', 'line 2: expected one YAML document'],
    ['teams:\n  - name: a\n  - name: a', 'line 3: teams[1].name: an earlier entry has the name "a" too'],
    ['clusters: [{name: a}, {name: a}]', 'line 1: clusters[1].name: an earlier entry'],
    [`${hook('s')}  - {url: "https://b.example.com", secret: s}`, 'line 4: webhooks[1].name: an earlier entry'],
    ['teams:\n  - name: a\n    risk_thresholds: {low_to_medium: 70}', 'line 3: teams[0].risk_thresholds: must rise'],
    ['maintenance_windows:\n  - {name: a, matchers: [a=b]}', 'line 2: maintenance_windows[0]: needs ends_at or weekly'],
    [
      'maintenance_windows:\n  - {name: a, matchers: [a=b], starts_at: 2027-01-02T00:00:00Z, ends_at: 2027-01-01T00:00:00Z}',
      'line 2: maintenance_windows[0].ends_at: must be after starts_at',
    ],
    [`${hook('s')}    teams: [shop]`, 'line 4: webhooks[0].teams[0]: no entry under teams is named "shop"'],
  ])('explains %j', (text, expected) => expect(errorOf(text)).toContain(`dod.yaml, ${expected}`));

  it('suggests no key when none is near', () => {
    expect(errorOf('banana: 1')).toBe('dod.yaml, line 1: unknown key "banana"');
  });

  it('lists every problem, in the order of the file', () => {
    expect(errorOf('zone: UTC\nlanguage: fr\nautonomy: full').match(/line \d/g)).toEqual([
      'line 1',
      'line 2',
      'line 3',
    ]);
  });

  it.each([
    hook('*hunter2'),
    hook('!hunter2'),
    hook('!hunter2!x'),
    hook('"hunter2'),
    hook('|hunter2'),
    hook('"a" hunter2'),
    hook('[hunter2]'),
    'grafana: {hmac_secret:hunter2}',
    'external_url: ftp://a:hunter2@example.com',
    'unattended:\n  changes_per_hour: ${S}',
  ])('does not repeat the secret in %j', (text) => expect(errorOf(text, { S: 'hunter2' })).not.toContain('hunter2'));
});

it('warns that shadow changes nothing', () => {
  expect(listConfigWarnings(parse(`autonomy: shadow\n${hook('s')}`))).toEqual([
    expect.stringContaining('autonomy is shadow'),
  ]);
});

it('warns of a rota member whom no channel can reach', () => {
  const base = `slack: {bot_token: t, signing_secret: s}
users: [{email: a@example.com, role: admin, slack_id: U1}]
teams: [{name: shop, rota: {members: [a@example.com, b@example.com]}}]
`;
  expect(listConfigWarnings(parse(base))).toEqual([expect.stringContaining('reach b@example.com')]);
  expect(listConfigWarnings(parse(base + hook('s')))).toEqual([]);
});
