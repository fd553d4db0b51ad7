import { describe, expect, it } from '@jest/globals';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { crashing, createSource, deployment, runInvestigation } from '../testing/builders.ts';
import { renderReportMarkdown } from './markdown.ts';

const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const parsed = (report) => nodesOf(fromMarkdown(renderReportMarkdown(report).join('\n')));
const reportOf = async (log) =>
  (await runInvestigation(createSource(deployment([{ pods: [crashing()] }]), { log }))).report;

describe('renderMarkdown', () => {
  it('gives a heading for each finding, then its cause, evidence and advice', async () => {
    const report = await reportOf('FATAL no such table');
    const lines = renderReportMarkdown(report);
    expect(lines[0]).toMatch(/^## Deployment shop\/cart: app-error/);
    expect(lines).toContain('- logs/cart-1-0: `FATAL no such table`');
    expect(lines).toContain(`  - \`${report.recommendations[0].command}\``);
    expect(renderReportMarkdown(report, 'zh-CN')).toContain('## 建议');
  });

  it.each([
    '![x](http://example.com/x.png) [y](z)',
    '<img src=x> &amp; **bold** _it_',
    '`a` ``` b `',
    '# one\n\n- two',
    '1. first',
    '- @oncall www.example.com \\',
  ])('keeps %j as text wherever it stands', async (words) => {
    const report = await reportOf('FATAL no such table');
    const plain = parsed(report);
    Object.assign(report.findings[0], {
      rootCause: words,
      evidence: report.findings[0].evidence.map(({ source }) => ({ source, quote: words })),
    });
    const nodes = parsed(report);

    const structure = (all) => all.map(({ type }) => type).filter((type) => type !== 'text' && type !== 'inlineCode');
    expect(structure(nodes)).toEqual(structure(plain));
    const line = words.replaceAll('\n', ' ');
    expect(nodes[0].children[1].children.map(({ value }) => value).join('')).toBe(line);
    expect(nodes).toContainEqual(expect.objectContaining({ type: 'inlineCode', value: line }));
    expect(nodes.filter(({ type, value }) => type === 'text' && /@|:\/\/|www\./.test(value))).toEqual([]);
  });
});
