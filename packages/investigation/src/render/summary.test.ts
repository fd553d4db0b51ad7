import { expect, it } from '@jest/globals';
import { crashing, createSource, deployment, runInvestigation } from '../testing/builders.ts';
import { createEmptyReport, withReportSummary } from './summary.ts';
import { renderReportForTerminal } from './terminal.ts';

const crashLoop = () => createSource(deployment([{ pods: [crashing()] }]), { log: 'FATAL no such table' });

it('gives a report a summary, and an outage the highest severity', async () => {
  const { report } = await runInvestigation(crashLoop());
  expect(report.summary).toContain('cart');
  expect(report.findings).toMatchObject([{ outage: true, severity: 'critical' }]);
  expect(renderReportForTerminal(report)[0]).toContain('(critical, confidence');
});

it.each([
  ['cart fails. It has restarted.', 'cart fails.'],
  ['cart logs "Lost db. Retrying"\nand exits. More.', 'cart logs "Lost db. Retrying" and exits.'],
  ['cart 无法启动。它已重启。', 'cart 无法启动。'],
  ['It needs v1.2.', 'Deployment shop/cart: It needs v1.2.'],
])('sums up %j on one line, and counts the other findings', async (rootCause, sentence) => {
  const { report } = await runInvestigation(crashLoop());
  const first = { ...report.findings[0], rootCause };
  const findings = [first, { ...first, severity: undefined }, { ...first, severity: 'info' as const }];
  const summarized = withReportSummary({ ...report, findings }, 'en');
  expect(renderReportForTerminal(summarized)[0]).toBe(`Summary: ${sentence} 2 more findings, 1 critical.`);
});

it('does not call healthy what it could not read', () => {
  expect(withReportSummary(createEmptyReport('No cluster is configured. Add one.'), 'en').summary).toBe(
    'Nothing was diagnosed. No cluster is configured.',
  );
});
