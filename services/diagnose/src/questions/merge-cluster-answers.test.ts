import { expect, it } from '@jest/globals';
import { type ClusterReply, mergeClusterAnswers, summarizeClusterReport } from './merge-cluster-answers.ts';

function diagnosed(name: string, ...findings: object[]): ClusterReply {
  const resource = { kind: 'Deployment', name };
  const all: any = findings.map((one) => ({ resource, rootCause: `${name} fails.`, ...one }));
  const report: any = { status: 'completed', findings: all, limitations: [] };
  const answer = all.length > 0 ? `All about ${name}.` : 'All is well.';
  return { name, status: 'completed', answer, ...summarizeClusterReport(report, 'en') };
}

it('opens with a line for each cluster, the worst first, and says the same thing once', () => {
  const replies = [
    diagnosed('calm'),
    diagnosed('odd', { severity: 'info' }),
    { name: 'gone', error: 'no answer within 1 s' },
    diagnosed('slow', { severity: 'warning' }),
    diagnosed('quiet'),
    // An older peer gives no severity, and its worst finding need not be its first.
    diagnosed('down', { outage: false }, { outage: true }),
  ];
  const [overview, ...sections] = mergeClusterAnswers(replies, 'en').split('\n\n');
  expect(overview.split('\n')).toEqual([
    'Faults were found in 3 of 6 clusters. The worst come first:',
    '- down (critical): down fails. 1 more finding, 1 critical.',
    '- slow (warning): slow fails.',
    '- gone: It gave no answer.',
    '- odd (info): odd fails.',
    '- calm, quiet: No faults found.',
  ]);
  expect(sections.map((one) => one.split('\n')[0])).toEqual([
    ...['down', 'slow', 'gone', 'odd'].map((name) => `== Cluster ${name} ==`),
    '== Clusters calm, quiet ==',
  ]);
});

it('claims nothing about faults when no diagnosis was made', () => {
  const replies = ['1 node.', '2 nodes.'].map(
    (answer, at): ClusterReply => ({ name: `c${at}`, status: 'completed', answer }),
  );
  expect(mergeClusterAnswers(replies, 'zh-CN')).toBe('== 集群 c0 ==\n1 node.\n\n== 集群 c1 ==\n2 nodes.');
});
