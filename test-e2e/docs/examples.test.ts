// Every example of the manual is checked against the code, and every link against its target.
import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import { parseConfig, parseSkill } from '@dod/config';
import { actionSchema } from '@dod/procedures';
import { describe, expect, it } from '@jest/globals';
import { parse } from 'yaml';
import * as z from 'zod';
import { createProgram } from '../../cli/src/program.ts';
import { formatStartupBanner } from '../../cli/src/server-commands/startup-banner.ts';
import {
  findDodArguments,
  flatten,
  GUIDES,
  listBlocks,
  listNodes,
  listTranscripts,
  PAGES,
  ROOT,
  readPage,
} from './pages.ts';

const manifest = JSON.parse(readPage('package.json'));

function checkConfig(source) {
  const names = [...source.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => name);
  const valueOf = (name) => (/URL|WEBHOOK/.test(name) ? 'https://example.com/hook' : 'xapp-'.padEnd(32, '0'));
  parseConfig(source, 'example', Object.fromEntries(names.map((name) => [name, valueOf(name)])));
}

/** A block names its file in its first line. One that does not is a configuration. */
const YAML_CHECKS = {
  'alertmanager.yml'(source) {
    const facts = { url: '', folder: '', adminTokenPlace: '', warnings: [], ingestToken: 'INGEST_TOKEN' };
    const banner = formatStartupBanner({ ...facts, publicUrl: 'http://dod.example.com:8080' });
    expect(banner).toContain(source.replace(/.*\n/, ''));
  },
  'values.yaml'(source) {
    const merge = (base, given) =>
      base?.constructor === Object && given?.constructor === Object
        ? { ...base, ...Object.fromEntries(Object.entries(given).map(([key, one]) => [key, merge(base[key], one)])) }
        : given;
    const values = merge(parse(readPage('deploy/helm/dod-agent/values.yaml')), parse(source));
    z.fromJSONSchema(JSON.parse(readPage('deploy/helm/dod-agent/values.schema.json'))).parse(values);
    checkConfig(JSON.stringify(values.config));
  },
  'params.yaml': parse,
  'An action in a skill file': (source) => actionSchema.parse(parse(source).kubernetes),
};

/** Parses a command line as `dod` does, and runs nothing. */
function parseCommand(args) {
  const disarm = (command) => {
    command.exitOverride().configureOutput({ writeErr() {} });
    if (command._actionHandler) command.action(() => {});
    command.commands.forEach(disarm);
    return command;
  };
  disarm(createProgram(manifest.version)).parse(args, { from: 'user' });
}

function listAnchors(page) {
  return listNodes(page)
    .filter(({ type }) => type === 'heading')
    .map((heading) => flatten(heading).reduce((text, { value = '' }) => text + value, ''))
    .map((text) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    );
}

describe.each(PAGES)('%s', (page) => {
  it('has valid YAML, skill files and JSON', () => {
    expect(() => {
      for (const source of listBlocks(page, 'yaml'))
        (YAML_CHECKS[/^# (.+)\n/.exec(source)?.[1]] ?? checkConfig)(source);
      for (const source of listBlocks(page, 'markdown')) if (source.includes('\nsteps:')) parseSkill(source, page);
      for (const source of listBlocks(page, 'json')) for (const one of source.split(/\n(?=\{)/)) JSON.parse(one);
    }).not.toThrow();
  });

  it('gives only commands and options that exist', () => {
    const lines = [
      ...listBlocks(page, 'sh').flatMap((block) => block.split('\n')),
      ...listTranscripts(page).map(({ command }) => command),
    ];
    for (const line of lines) {
      const args = findDodArguments(line.replace(/^npm start(?: --(?= ))?/, 'dod up'));
      if (args) parseCommand(args);
    }
    for (const [, script] of readPage(page).matchAll(/npm run ([a-z][a-z:]*[a-z])(?![\w:*])/g))
      expect(Object.keys(manifest.scripts)).toContain(script);
  });

  it('links only to files and headings that exist', () => {
    const broken = listNodes(page).flatMap(({ url }) => {
      if (url === undefined || /^https?:/.test(url)) return [];
      const [path, anchor] = url.split('#');
      const target = path ? posix.join(posix.dirname(page), path) : page;
      return existsSync(ROOT + target) && (!anchor || listAnchors(target).includes(anchor)) ? [] : url;
    });
    expect(broken).toEqual([]);
  });
});

it('would notice a wrong example', () => {
  expect(() => parseCommand(findDodArguments('KEY=1 dod show 42 --verbose  # why'))).toThrow(/--verbose/);
  expect(() => parseCommand(findDodArguments('(umask 077; dod credential > dod.env)'))).toThrow(/credential/);
  expect(() => checkConfig('autonmy: low')).toThrow(/autonmy/);
  expect(() => YAML_CHECKS['values.yaml']('ingres: {}')).toThrow(/ingres/);
});

it('keeps the guides short, and lists each in the README', () => {
  const english = GUIDES.filter((page) => !page.includes('zh-CN'));
  expect(english.map(readPage).join(' ').split(/\s+/).length).toBeLessThanOrEqual(12_000);
  expect(english.filter((page) => !readPage('README.md').includes(`(${page})`))).toEqual([]);
});

it('states one version', () => {
  const { version } = manifest;
  expect(parse(readPage('deploy/helm/dod-agent/Chart.yaml'))).toMatchObject({ version, appVersion: version });
  expect(/^## (.*)/m.exec(readPage('CHANGELOG.md'))[1]).toBe(version);
  expect([...new Set(PAGES.flatMap((page) => readPage(page).match(/(?<=dod-agent:)\d[\d.]+/g) ?? []))]).toEqual([
    version,
  ]);
});

it('gives the same figures in both READMEs', () => {
  const listFigures = (page) =>
    [...readPage(page).matchAll(/^\|[^|\n]*\|([^|\n]*\|[^|\n]*)\|$/gm)].flatMap(
      ([, cells]) => cells.match(/\d[\d.,]*/g) ?? [],
    );
  expect(listFigures('README.md')).not.toEqual([]);
  expect(listFigures('README.zh-CN.md')).toEqual(listFigures('README.md'));
});
