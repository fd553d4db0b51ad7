import type { ConfluenceConfig } from '@dod/config';
import { type Document, LARGEST_DOCUMENT_MB } from '@dod/knowledge';
import { type Filing, filingOf, idOf } from '@dod/knowledge/postgres';
import type { Redact } from '@dod/observations';
import { DAY } from '@dod/runtime';
import { type Page, pagesOf, rootOf } from './confluence-client.ts';
import { type Changes, goneFrom, type Source, type Visit } from './source.ts';

const FACTS = 'version,metadata.labels';

const labelsOf = ({ metadata }: Page): string[] => metadata?.labels?.results.map(({ name }) => name).sort() ?? [];
/** A label can change with no new version. */
const versionOf = (page: Page): string => [page.version.number, ...labelsOf(page)].join(' ');

function documentOf(root: string, space: string, page: Page, markdown: string, redact: Redact): Document {
  const { id, title, _links: { webui, tinyui } = {} } = page;
  const paths = [
    webui,
    `/pages/viewpage.action?pageId=${id}`,
    `/display/${space}/${encodeURIComponent(title)}`,
    tinyui,
  ];
  const urls = paths.flatMap((path) => (path?.startsWith('/') ? root + path : []));
  const clean = (text: string): string => redact(text).replaceAll('\0', '').toWellFormed();
  const labels = labelsOf(page).map(clean);
  return {
    kind: 'confluence',
    space,
    source: urls[0] ?? id,
    title: clean(title),
    text: clean(markdown),
    urls,
    names: labels,
    services: labels.flatMap((label) => /^service[-_](.+)/.exec(label)?.[1] ?? []),
  };
}

/** CQL reads a time in the account's own zone, so the day before is asked for. */
function changedSince(pages: Page[]): string {
  const oldest = pages.reduce((least, { version }) => Math.min(least, Date.parse(version.when ?? '')), Infinity);
  return Number.isFinite(oldest) ? ` AND lastmodified >= "${new Date(oldest - DAY).toJSON().slice(0, 10)}"` : '';
}

/** Lists the whole space without bodies, which alone shows deletions and restrictions, and then reads what changed. */
export function confluenceSource(config: ConfluenceConfig, space: string, redact: Redact): Source {
  const origin = `confluence:${space}`;
  const root = rootOf(config);
  const keyOf = ({ id }: Page): string => `${origin} ${root} ${id}`;
  const cqlOf = (condition: string): string => `type=page AND space="${space}"${condition} ORDER BY created`;

  async function read({ held, signal, onRead }: Visit): Promise<Changes> {
    const listed: Page[] = [];
    for await (const page of pagesOf(config, { cql: cqlOf(''), expand: FACTS }, signal)) listed.push(page);
    // That is also what an account sees that has lost its access.
    if (listed.length === 0)
      throw new Error(`Confluence shows no page in ${space}. Check the key, and that the account may read the space.`);
    const known = await held();
    const versions = new Map(known.map(({ id, version }) => [id, version]));
    const changed = listed.filter((page) => versions.get(idOf(keyOf(page))) !== versionOf(page));
    const present = listed.map((page) => ({ id: idOf(keyOf(page)) }));
    const [filings, problems]: [Filing[], string[]] = [[], []];
    if (changed.length > 0) {
      const { markdownOf } = await import('./confluence-markup.ts');
      const wanted = { cql: cqlOf(changedSince(changed)), expand: `body.storage,${FACTS}` };
      for await (const page of pagesOf(config, wanted, signal)) {
        const [key, version, body] = [keyOf(page), versionOf(page), page.body?.storage?.value];
        present.push({ id: idOf(key) });
        if (versions.get(idOf(key)) === version) continue;
        if (body === undefined || body.length > LARGEST_DOCUMENT_MB * 2 ** 20)
          problems.push(redact(`${page.title}: it came with no body, or is larger than ${LARGEST_DOCUMENT_MB} MB`));
        else filings.push(filingOf(origin, documentOf(root, space, page, markdownOf(body), redact), { key, version }));
        onRead(filings.length);
      }
    }
    return { filings, gone: goneFrom(known, present), problems };
  }
  return { origin, interval: config.sync_interval, read };
}
