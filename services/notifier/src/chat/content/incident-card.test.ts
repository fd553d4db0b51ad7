import { CARD_SIZE_LIMITS, MAX_CHAT_MESSAGE_BYTES } from '@dod/channels';
import { defaultConfig } from '@dod/config';
import { expect, it } from '@jest/globals';
import type { IncidentNotificationPayload } from '../../notification-payload.ts';
import { renderIncidentCard } from './incident-card.ts';
import { messages } from './messages.ts';
import { formatDigest, formatOnCallPageText, MAX_INCIDENTS_PER_DIGEST } from './plain-text.ts';

/** `text` may replace whatever comes from outside. */
function incident(text = (usual: string) => usual): IncidentNotificationPayload {
  const overwrittenBy = [{ by: 'argocd', warning: text('Argo CD will undo it.'), sourceChange: text('Edit Git.') }];
  const diff = [{ path: 'limits.memory', before: null, after: text('256Mi') }];
  return {
    incidentId: 'INC-7',
    title: text('Cart is down'),
    reason: text('A plan needs approval.'),
    severity: 'critical',
    currentState: 'DOD_NOTIFIED',
    link: 'https://dod.example.com/incidents/INC-7',
    namespace: text('shop'),
    team: 'shop',
    onDuty: 'oncall@example.com',
    ackedBy: null,
    alerts: {
      total: 2,
      firing: 1,
      items: [
        {
          name: text('CartDown'),
          status: 'firing',
          summary: text('No cart answers'),
          description: text(''),
          value: text(''),
          labels: { pod: text('cart-0') },
        },
      ],
    },
    references: ['https://runbooks.example.com/cart'],
    diagnosis: {
      rootCause: text('It runs out of memory.'),
      confidence: 0.92,
      affects: [text('Deployment shop/cart')],
      outage: true,
      evidence: [{ source: text('describe pod'), quote: text('Reason: OOMKilled') }],
      recommendations: [text('Raise the limit.')],
    },
    plan: {
      id: 'plan-1',
      notice: 'Waiting',
      runsByItself: true,
      steps: [{ description: text('Raise the memory limit'), diff, overwrittenBy }],
    },
    risk: {
      level: 'medium',
      score: 45,
      reasons: [text('It is production.')],
      factors: ['One', 'Two'],
      requiredRole: 'operator',
    },
  } as IncidentNotificationPayload;
}

it('shows the cause, the change, its risk and the references', () => {
  const card = renderIncidentCard(incident(), defaultConfig());
  expect(card.sections.slice(1)).toEqual([
    '🔍 Cause (confidence 92%)\nIt runs out of memory.\nImpact: Deployment shop/cart (nothing is ready)\nEvidence:\n• Reason: OOMKilled (describe pod)',
    '🛠 Proposed change\nRaise the memory limit\n⚠️ Argo CD will undo it. Edit Git.\n• limits.memory: (not set) → 256Mi',
    '⚖️ Risk: medium (45 of 100)\n• It is production.\n• One. Two.\nRole needed to approve: operator\nIt runs by itself 30s after it is announced, unless someone rejects it.',
    '✅ Next steps\n• Raise the limit.\n📚 References\nhttps://runbooks.example.com/cart\nhttps://dod.example.com/incidents/INC-7',
  ]);
  expect(card.buttons.map(({ act }) => act)).toEqual(['approve', 'reject', 'ack', 'helpful', 'incorrect']);
  expect(card.shownAutoRunPlanId).toBe('plan-1');
});

it.each([
  ['en', 'Applied, waiting for the alert to clear'],
  ['zh-CN', '已执行，等待告警消除'],
] as const)('says in %s that a fix waits for its alert, and only then', (language, words) => {
  const render = (fields: object) =>
    renderIncidentCard({ ...incident(), currentState: 'EXECUTING_SOP', ...fields }, { ...defaultConfig(), language })
      .sections[0];
  expect(render({ clearBy: '2027-03-02T10:18:00Z' })).toContain(words);
  expect(render({})).not.toContain(words);
});

it.each(['en', 'zh-CN'] as const)('stays within the limits in %s, whatever the alert holds', (language) => {
  const huge = incident(() => '😀\nForged line\n'.repeat(5000));
  const { title, sections, shownAutoRunPlanId } = renderIncidentCard(huge, { ...defaultConfig(), language });
  expect(title.length).toBeLessThanOrEqual(CARD_SIZE_LIMITS.title);
  expect(sections).toHaveLength(CARD_SIZE_LIMITS.sections);
  expect(Math.max(...sections.map(({ length }) => length))).toBeLessThanOrEqual(CARD_SIZE_LIMITS.section);
  expect(sections.join('\n')).not.toMatch(/^Forged/m);
  expect(sections.join('\n')).toContain(huge.link);
  expect(sections.join('\n')).toContain(messages.tooLong[language]);
  expect(shownAutoRunPlanId).toBeUndefined();
});

it('says all that its alert does, and which alerts have resolved', () => {
  const url = `https://prometheus.example.com/graph?g0.expr=${'x'.repeat(300)}`;
  const disk = { name: 'DiskFull', summary: 'A disk is full.', description: '/var is full.', value: '97%', url };
  const items = [
    { ...disk, status: 'firing', labels: { alertname: 'DiskFull', mountpoint: '/var', device: 'sda1' } },
    { ...disk, status: 'resolved', description: '/data is full.', value: '', labels: {} },
  ];
  const card = { ...incident(), alerts: { total: 2, firing: 1, items } } as IncidentNotificationPayload;
  expect(renderIncidentCard(card, defaultConfig()).sections[0]?.split('\n').slice(3)).toEqual([
    'Alerts: 1 of 2 firing',
    '• DiskFull: A disk is full.',
    '/var is full.',
    'Value: 97%',
    'device=sda1',
    '• [resolved] DiskFull: A disk is full.',
    '/data is full.',
    `Graph: ${url}`,
  ]);
  expect(formatOnCallPageText(card, false, 'en')).toContain('/var is full.\nValue: 97%');
});

it('names every incident of a full digest', () => {
  const incidents = Array.from({ length: MAX_INCIDENTS_PER_DIGEST }, (_, n) => {
    return { id: `INC-${9_000_000 + n}`, title: '长'.repeat(500), severity: 'critical', state: 'NEW' } as const;
  });
  const text = formatDigest('Many', incidents, 'https://dod.example.com/', 'en');
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(MAX_CHAT_MESSAGE_BYTES);
  expect(incidents.filter(({ id }) => !text.includes(id))).toEqual([]);
});

it('gives the deciding series as text beside the cause, and as a picture under it', () => {
  const series = [{ name: 'cart', values: [0.02, 0.5] }];
  const card = incident();
  card.diagnosis!.chart = { title: 'Latency', query: '', unit: 'seconds', start: 0, step: 60, series };
  const { sections, picture } = renderIncidentCard(card, defaultConfig());
  expect(sections[picture!.afterSection]).toContain('It runs out of memory.\nLatency ▁█ 500 ms');
  expect(picture!.draw().toString('latin1', 1, 4)).toBe('PNG');
});
