import { expect, it } from '@jest/globals';
import { diffHelmManifests } from './manifest-diff.ts';

const toManifest = (name: string, line: string): string =>
  `kind: Secret\nmetadata: {name: ${name}}\n---\nkind: ConfigMap\nmetadata: {name: app}\ndata: {file: "a\\n${line}"}\n`;

it('writes its own words in Chinese, and leaves the values as they are', () => {
  expect(
    diffHelmManifests(toManifest('old', 'created'), toManifest('new', 'deleted'), (value) => value, 'zh-CN'),
  ).toEqual({
    deletesObjects: true,
    changes: [
      { path: 'Secret old', before: '存在', after: '删除' },
      { path: 'ConfigMap app data.file 第 2 行', before: 'created', after: null },
      { path: 'ConfigMap app data.file 第 2 行', before: null, after: 'deleted' },
      { path: 'Secret new', before: null, after: '创建' },
    ],
  });
});
