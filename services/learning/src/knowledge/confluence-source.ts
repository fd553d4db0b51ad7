import type { ConfluenceConfig } from '@dod/config';
import { type Document, MAX_DOCUMENT_MB } from '@dod/knowledge';
import { type DocumentRecord, toDocumentId, toDocumentRecord } from '@dod/knowledge/postgres';
import type { Redact } from '@dod/observations';
import { DAY_MS } from '@dod/runtime';
import { type ConfluencePage, confluenceBaseUrl, searchConfluencePages } from './confluence-client.ts';
import {
  findRemovedDocumentIds,
  type KnowledgeSource,
  type KnowledgeSourceChanges,
  type KnowledgeSourceReadContext,
} from './knowledge-source.ts';

const METADATA_FIELDS = 'version,metadata.labels';

const listLabels = ({ metadata }: ConfluencePage): string[] =>
  metadata?.labels?.results.map(({ name }) => name).sort() ?? [];
/** A label can change with no new version. */
const pageVersion = (page: ConfluencePage): string => [page.version.number, ...listLabels(page)].join(' ');

function toDocument(root: string, space: string, page: ConfluencePage, markdown: string, redact: Redact): Document {
  const { id, title, _links: { webui, tinyui } = {} } = page;
  const paths = [
    webui,
    `/pages/viewpage.action?pageId=${id}`,
    `/display/${space}/${encodeURIComponent(title)}`,
    tinyui,
  ];
  const urls = paths.flatMap((path) => (path?.startsWith('/') ? root + path : []));
  const clean = (text: string): string => redact(text).replaceAll('\0', '').toWellFormed();
  const labels = listLabels(page).map(clean);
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
function changedSince(pages: ConfluencePage[]): string {
  const oldest = pages.reduce((least, { version }) => Math.min(least, Date.parse(version.when ?? '')), Infinity);
  return Number.isFinite(oldest) ? ` AND lastmodified >= "${new Date(oldest - DAY_MS).toJSON().slice(0, 10)}"` : '';
}

/** Lists the whole space without bodies, which alone shows deletions and restrictions, and then reads what changed. */
export function createConfluenceKnowledgeSource(
  config: ConfluenceConfig,
  space: string,
  redact: Redact,
): KnowledgeSource {
  const origin = `confluence:${space}`;
  const root = confluenceBaseUrl(config);
  const keyOf = ({ id }: ConfluencePage): string => `${origin} ${root} ${id}`;
  const cqlOf = (condition: string): string => `type=page AND space="${space}"${condition} ORDER BY created`;

  async function read({
    listIndexed: held,
    signal,
    onRead,
  }: KnowledgeSourceReadContext): Promise<KnowledgeSourceChanges> {
    const listed: ConfluencePage[] = [];
    for await (const page of searchConfluencePages(config, { cql: cqlOf(''), expand: METADATA_FIELDS }, signal))
      listed.push(page);
    // That is also what an account sees that has lost its access.
    if (listed.length === 0)
      throw new Error(`Confluence shows no page in ${space}. Check the key, and that the account may read the space.`);
    const known = await held();
    const versions = new Map(known.map(({ id, version }) => [id, version]));
    const changed = listed.filter((page) => versions.get(toDocumentId(keyOf(page))) !== pageVersion(page));
    const present = listed.map((page) => ({ id: toDocumentId(keyOf(page)) }));
    const [records, problems]: [DocumentRecord[], string[]] = [[], []];
    if (changed.length > 0) {
      const { confluenceStorageToMarkdown: markdownOf } = await import('./confluence-to-markdown.ts');
      const wanted = { cql: cqlOf(changedSince(changed)), expand: `body.storage,${METADATA_FIELDS}` };
      for await (const page of searchConfluencePages(config, wanted, signal)) {
        const [key, version, body] = [keyOf(page), pageVersion(page), page.body?.storage?.value];
        present.push({ id: toDocumentId(key) });
        if (versions.get(toDocumentId(key)) === version) continue;
        if (body === undefined || body.length > MAX_DOCUMENT_MB * 2 ** 20)
          problems.push(redact(`${page.title}: it came with no body, or is larger than ${MAX_DOCUMENT_MB} MB`));
        else
          records.push(
            toDocumentRecord(origin, toDocument(page.site ?? root, space, page, markdownOf(body), redact), {
              key,
              version,
            }),
          );
        onRead(records.length);
      }
    }
    return { records, gone: findRemovedDocumentIds(known, present), problems };
  }
  return { origin, interval: config.sync_interval, read };
}
