export interface ListPage<T> {
  items: T[] | null;
  metadata?: { continue?: string };
}

const SLICE_BYTES = 100_000;
/** The start of a list as the API server writes it, and the first key of its first item. */
const HEAD = /^(.*?"items":\[)(\{"\w+":)/s;
/** No list is nested in it. A bracket in one of its keys ends the match early, and what is left then does not parse. */
const MANAGED_FIELDS = /"managedFields":\[[^\]]*\]/g;

function parseOrUndefined(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function parseItems(json: string, skipsManagedFields: boolean): unknown {
  const shorter = skipsManagedFields && parseOrUndefined(`[${json.replace(MANAGED_FIELDS, '"managedFields":[]')}]`);
  return shorter || parseOrUndefined(`[${json}]`);
}

/**
 * Parses a page a few items at a time, and ends with a part that has the page's metadata. Objects that are dropped so
 * soon cost the garbage collector little, where a whole page of them doubles the memory of a large list.
 *
 * An item is guessed to end where the next text starts as the first item does. A slice parses only if the guess was
 * right, and after a wrong one the rest is parsed in one piece.
 */
export function* parseListPage<T>(body: Buffer, skipsManagedFields = false): Generator<ListPage<T>> {
  const [, head = '', itemStart] = HEAD.exec(body.toString('utf8', 0, 10_000)) ?? [];
  let from = Buffer.byteLength(head);
  const canSlice = itemStart !== undefined && parseOrUndefined(`${head}]}`) !== undefined;
  while (canSlice) {
    const end = body.indexOf(`},${itemStart}`, from + SLICE_BYTES) + 1;
    const items = end > 0 && parseItems(body.toString('utf8', from, end), skipsManagedFields);
    if (!items) break;
    yield { items: items as T[] };
    from = end + 1;
  }
  yield JSON.parse(head + body.toString('utf8', from)) as ListPage<T>;
}
