import { type Redact, truncateText } from '@dod/observations';
import { errorMessage, Refusal, text } from '@dod/runtime';
import { parse } from 'yaml';
import * as z from 'zod';
import { type Document, MAX_DOCUMENT_MB } from '../document.ts';
import { findMarkdownTitle } from '../text/markdown-chunks.ts';

const LONGEST_TITLE = 200;
const MOST_NAMES = 200;
const FRONT_MATTER = /^\s*---[ \t]*\n((?=\s*(?:#.*\n\s*)?["']?[\w-]+["']?:)[\s\S]{0,20000}?)\n---[ \t]*(?:\n|$)/;
/** Matches the data URL in which editors save a pasted screenshot. */
const EMBEDDED_FILE = /data:[\w/+.-]{1,100};base64,[A-Za-z0-9+/=]+/g;

const BAD_FRONT_MATTER = text(
  `its front matter needs text for title and url, and up to ${MOST_NAMES} names for alerts, causes and services`,
  `其 front matter 中 title 和 url 须为文本，alerts、causes 和 services 最多各 ${MOST_NAMES} 个名称`,
);
const TOO_LARGE = text(`it is larger than ${MAX_DOCUMENT_MB} MB. Split it`, `文件超过 ${MAX_DOCUMENT_MB} MB，请拆分`);

const names = z
  .union([z.string().transform((list) => list.split(/[,，]/)), z.array(z.string())])
  .transform((all) => all.map((name) => name.trim().slice(0, LONGEST_TITLE).toWellFormed()).filter(Boolean))
  .pipe(z.array(z.string()).max(MOST_NAMES))
  .default([]);
const frontMatter = z.object({
  title: z.string().trim().optional(),
  url: z.string().trim().max(2000).optional(),
  alert: names,
  alerts: names,
  causes: names,
  service: names,
  services: names,
  // Site generators define these fields too, so a value of another shape is ignored instead of refused.
  tags: names.catch([]),
  keywords: names.catch([]),
  description: z.string().trim().catch(''),
});

function readFrontMatter(yaml: string): z.infer<typeof frontMatter> {
  let fields: unknown;
  try {
    fields = parse(yaml, { schema: 'failsafe', logLevel: 'error', prettyErrors: false });
  } catch (error) {
    const why = errorMessage(error);
    throw new Refusal('invalid', text(`its front matter is not YAML: ${why}`, `其 front matter 不是 YAML：${why}`));
  }
  const lowered = Object.entries(fields ?? {}).map(([key, value]) => [key.toLowerCase(), value]);
  const { data } = frontMatter.safeParse(Object.fromEntries(lowered));
  if (data) return data;
  throw new Refusal('invalid', BAD_FRONT_MATTER);
}

/** A Markdown file as a document. The `Refusal` says what is wrong with it. */
export function parseMarkdownDocument(
  { source, text: saved, space }: Pick<Document, 'source' | 'text' | 'space'>,
  redact: Redact,
): Document {
  if (Buffer.byteLength(saved) > MAX_DOCUMENT_MB * 2 ** 20) throw new Refusal('too_large', TOO_LARGE);
  const whole = saved.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [head = '', yaml = ''] = FRONT_MATTER.exec(whole) ?? [];
  const matter = readFrontMatter(yaml);
  const clean = (value: string): string => redact(value).replaceAll('\0', '').toWellFormed();
  const body = clean(whole.slice(head.length).replace(EMBEDDED_FILE, '').trim());
  const stem =
    source
      .split(/[\\/]/)
      .at(-1)
      ?.replace(/\.\w+$/, '') || source;
  return {
    kind: 'file',
    space,
    source,
    title: truncateText(clean(matter.title || findMarkdownTitle(body) || stem), LONGEST_TITLE),
    text: [clean(matter.description), body].filter(Boolean).join('\n\n'),
    urls: matter.url && /^https?:\/\//i.test(matter.url) ? [clean(matter.url)] : [],
    names: [stem, ...matter.alert, ...matter.alerts, ...matter.causes, ...matter.tags, ...matter.keywords].map(clean),
    services: [...matter.service, ...matter.services].map(clean),
  };
}
