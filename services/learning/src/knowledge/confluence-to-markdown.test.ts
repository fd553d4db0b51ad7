import { expect, it } from '@jest/globals';
import { confluenceStorageToMarkdown } from './confluence-to-markdown.ts';

const macro = (body: string) =>
  `<ac:structured-macro ac:name="code"><ac:parameter ac:name="language">bash</ac:parameter><ac:plain-text-body><![CDATA[${body}]]></ac:plain-text-body></ac:structured-macro>`;

it('keeps code to the letter', () => {
  const code = '# list\nif [[ a[b[0]]> 1 ]]; then\n\n  echo "<p>&amp; $& ```" > out\nfi';
  const markdown = confluenceStorageToMarkdown(
    `<h2>Fix</h2><p>Run:</p>${macro(code.replace(']]>', ']]]]><![CDATA[>'))}<p>Done</p>`,
  );
  expect(markdown).toContain(`\n\`\`\`\`\n${code}\n\`\`\`\`\n`);
  expect(markdown).toMatch(/^## Fix\n\nRun:.*Done$/s);
  expect(markdown).not.toContain('bash');
});

it('keeps tables, with the code of their cells', () => {
  const markdown = confluenceStorageToMarkdown(
    `<table><colgroup><col/></colgroup><tbody><tr><th><p>Code</p></th><th><p>Do</p></th></tr><tr><td><p>ERR_POOL_TIMEOUT</p></td><td>${macro('a | b\nc')}</td></tr></tbody></table>`,
  );
  expect(markdown).toMatch(
    /^\| Code \| Do \|\n\|[- |]+\n\| ERR_POOL_TIMEOUT \| \[1\] \|\n\n\[1\]\n```\na \| b\nc\n```/,
  );
});

it('keeps the words of panels, links and tasks, and not their settings', () => {
  const markdown = confluenceStorageToMarkdown(
    '<ac:structured-macro ac:name="warning"><ac:parameter ac:name="icon">true</ac:parameter><ac:rich-text-body><p>Tom &amp; Jerry</p></ac:rich-text-body></ac:structured-macro>' +
      '<p>See <ac:link><ri:page ri:content-title="Failover" /></ac:link> and <ac:link><ri:page ri:content-title="X"/><ac:plain-text-link-body><![CDATA[a <b>]]></ac:plain-text-link-body></ac:link>.</p>' +
      '<ac:task-list><ac:task><ac:task-id>7</ac:task-id><ac:task-status>incomplete</ac:task-status><ac:task-body>Drain</ac:task-body></ac:task></ac:task-list>',
  );
  expect(markdown).toBe('Tom & Jerry\n\nSee Failover and a <b>.\n\n- Drain');
});

it('keeps the lines of a cell apart, and cells under their own header', () => {
  const markdown = confluenceStorageToMarkdown(
    '<table><tbody><tr><th>Code</th><th>Do</th><th>Who</th></tr>' +
      '<tr><td rowspan="2">E1</td><td><p>stop</p><p>drain</p><ul><li>one</li><li>two</li></ul></td><td>dba</td></tr>' +
      '<tr><td>wait<br/>retry</td><td>sre</td></tr><tr><td colspan="2">E2</td><td>net</td></tr></tbody></table>',
  );
  expect(markdown.split('\n').slice(2)).toEqual([
    '| E1 | stop drain one two | dba |',
    '| - | wait retry | sre |',
    '| E2 | - | net |',
  ]);
});

it('takes preformatted text as code, marks a mention, and reads a Cloud panel once', () => {
  const markdown = confluenceStorageToMarkdown(
    '<pre># df -h\na &gt; b</pre><p>Ask <ac:link><ri:user ri:username="dba"/></ac:link> or <ac:link><ri:user ri:account-id="5b"/></ac:link></p>' +
      '<ac:adf-extension><ac:adf-node type="panel"><ac:adf-attribute key="panel-type">note</ac:adf-attribute><ac:adf-content><p>Mind</p></ac:adf-content></ac:adf-node><ac:adf-fallback><p>Mind</p></ac:adf-fallback></ac:adf-extension>',
  );
  expect(markdown).toBe('```\n# df -h\na > b\n```\n\nAsk @dba or @someone\n\nMind');
});
